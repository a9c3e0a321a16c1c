const field = document.createElement("input");
for (const pattern of ["[A-Za-z0-9!@#$]{3,}", "[a-z0-9._%+\\-]+@[a-z.]+", "[a&b]+", "[^.,!]+", "[\\p{L}&&[^a]]+", "[a!!]", "\\d+\\.?\\d*"]) {
  field.pattern = pattern;
  const fits = ["a", "a1!", "a+b@c.d", "b&", "1.5"].map((value) => ((field.value = value), field.checkValidity()));
  console.log(pattern, fits.join());
}
