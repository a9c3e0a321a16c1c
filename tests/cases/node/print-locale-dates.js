// Dates follow the locale, the time zone and the options that they are given.
const moment = new Date("2024-03-05T15:07:09.045Z");
const choices = [
  {},
  { hour12: false },
  { dateStyle: "full", timeStyle: "long" },
  { dateStyle: "short", timeStyle: "short" },
  { year: "numeric", month: "long", day: "numeric", weekday: "short" },
  { hour: "2-digit", minute: "2-digit", second: "2-digit", fractionalSecondDigits: 3, hourCycle: "h23" },
];
for (const locale of ["en-US", "ko-KR"]) {
  for (const options of choices) console.log(moment.toLocaleString(locale, { timeZone: "Asia/Seoul", ...options }));
  const timeZone = "America/New_York";
  console.log(moment.toLocaleDateString(locale, { timeZone }), moment.toLocaleTimeString(locale, { timeZone }));
  console.log(new Intl.DateTimeFormat(locale, { timeZone, month: "short", day: "2-digit" }).format(moment));
}
console.log(new Date(NaN).toLocaleString("en-US"));
