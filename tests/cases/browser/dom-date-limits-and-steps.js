// Dates and times obey min, max and step; numbers can be stepped.
function field(attributes) {
  document.body.innerHTML = `<input ${attributes}>`;
  return document.querySelector("input");
}
for (const attributes of [
  "type=date min=2024-01-01 value=2023-01-01", "type=date max=2024-01-01 value=2024-01-02",
  "type=date min=2024-01-01 value=2024-01-01", "type=date min=soon value=2024-01-01", "type=date min=2024-01-01",
  "type=date min=2024-01-01 step=7 value=2024-01-09", "type=time min=09:00 max=17:00 value=08:59",
  "type=time min=22:00 max=06:00 value=23:00", "type=time min=22:00 max=06:00 value=12:00",
  "type=time min=09:00 value=09:00:30", "type=month max=2024-03 value=2024-04", "type=week min=2024-W10 value=2024-W09",
  "type=datetime-local min=2024-01-01T10:00 value=2024-01-01T09:00",
]) {
  const { validity, valueAsNumber } = field(attributes);
  console.log(attributes, validity.rangeUnderflow, validity.rangeOverflow, validity.stepMismatch, valueAsNumber);
}
console.log(field("type=date min=2024-01-31 value=2023-01-01").validationMessage);
console.log(field("type=date min=2020-01-01 max=2024-01-31 value=2025-01-01").validationMessage);
for (const attributes of [
  "type=number", "type=number value=0.2 step=0.1", "type=number min=5", "type=number min=0 max=5 step=2 value=3",
  "type=number max=5 value=9", "type=range", "type=range value=100", "type=number step=any", "type=text",
]) {
  try {
    const [up, down] = [field(attributes), field(attributes)];
    up.stepUp();
    down.stepDown(2);
    console.log(attributes, up.value, down.value);
  } catch (error) {
    console.log(error.name, error.message);
  }
}
