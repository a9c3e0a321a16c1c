// expect: lacks document
setTimeout(() => {
  document.body.textContent = "Loaded";
}, 100);
