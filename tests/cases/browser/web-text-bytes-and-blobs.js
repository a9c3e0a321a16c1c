// Text becomes bytes and back, through encoders, base64, blobs and forms.
const bytes = new TextEncoder().encode("a차");
const decoder = new TextDecoder();
console.log(bytes.join(), decoder.decode(bytes.slice(0, 2), { stream: true }), decoder.decode(bytes.slice(2)));
console.log(btoa("café"), atob("Y2Fm6Q"));
for (const attempt of [() => btoa("차"), () => atob("a")]) {
  try {
    attempt();
  } catch (error) {
    console.log(error.name, error.message);
  }
}
const blob = new Blob(["tea ", bytes], { type: "Text/Plain" });
const form = new FormData();
form.append("cups", 2);
form.append("note", blob);
console.log(blob.size, blob.type, [...form.keys()].join(), typeof form.get("cups"), form.get("note").name);
blob.slice(4).text().then(async (text) => {
  console.log("read", text);
  console.log(await (await fetch(URL.createObjectURL(blob))).text());
  console.log(await (await fetch("data:text/plain;base64,aGk=")).text());
});
queueMicrotask(() => console.log("microtask"));
