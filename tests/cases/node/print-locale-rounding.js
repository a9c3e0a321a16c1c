// Formatters round a number's decimal text, and compact notation moves up a scale when it must.
console.log([1.005, -0.001, 1e21, NaN].map(new Intl.NumberFormat("en-US", { maximumFractionDigits: 2 }).format));
for (const locale of ["en", "ko"]) {
  console.log([999, 1250, 999999, 123456789].map(Intl.NumberFormat(locale, { notation: "compact" }).format));
  console.log((-1234.5).toLocaleString(locale, { style: "currency", currency: "JPY" }));
}
console.log(12345678901234567890n.toLocaleString("en-US"), [1000, null, 2000.5].toLocaleString("ko-KR"));
console.log((7).toLocaleString("en-US", { minimumIntegerDigits: 2, signDisplay: "always" }));
