function integrate(slices) {
  let area = 0;
  for (let i = 0; i < slices; i++) area += Math.sqrt(i) * Math.sin(i / 1000);
  return area;
}
console.log(integrate(4e7).toPrecision(6));
