// localeCompare looks at letters first, then accents, then case.
const words = ["banana", "Apple", "apple", "éclair", "Zoe", "eclair", "하늘", "가을", "각도", "10", "9", "_id"];
for (const locale of ["en", "ko"]) console.log(words.toSorted((a, b) => a.localeCompare(b, locale)).join(" "));
console.log(["item10", "item9", "Item1"].sort(new Intl.Collator("en", { numeric: true }).compare));
console.log("a".localeCompare("Á", "en", { sensitivity: "base" }));
