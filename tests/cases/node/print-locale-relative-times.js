// Intl.RelativeTimeFormat in English and Korean.
const units = ["year", "quarters", "month", "week", "days", "hour", "minute", "second"];
for (const locale of ["en-US", "ko-KR"]) {
  for (const options of [{}, { style: "short" }, { numeric: "auto" }, { style: "narrow", numeric: "auto" }]) {
    const formatter = new Intl.RelativeTimeFormat(locale, options);
    for (const unit of units) console.log([-2, -1, -0, 0, 1, 2].map((count) => formatter.format(count, unit)).join());
  }
}
const formatter = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
console.log(formatter, formatter.resolvedOptions(), formatter.formatToParts(-1234.5678, "days"));
console.log([0.004, 0.006, 0.999, 1.5, "3"].map((count) => formatter.format(count, "day")));
for (const args of [[NaN, "day"], [1, "decade"]]) {
  try {
    formatter.format(...args);
  } catch (error) {
    console.log(`${error}`);
  }
}
