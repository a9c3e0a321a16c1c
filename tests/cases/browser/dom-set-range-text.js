// Each mode of setRangeText leaves the selection somewhere else.
const field = document.createElement("textarea");
for (const rest of [[], [0, 1], [0, 3, "select"], [1, 3, "start"], [1, 99, "end"], [3, 5, "preserve"], [3, 1]]) {
  field.value = "abcdef";
  field.setSelectionRange(2, 4);
  try {
    field.setRangeText("XYZ", ...rest);
    console.log(field.value, field.selectionStart, field.selectionEnd);
  } catch (error) {
    console.log(error.name, error.message);
  }
}
