// A POST fires its upload's events before the reply's, and microtasks run between the events.
const xhr = new XMLHttpRequest();
xhr.open("POST", "/orders?delay=40");
xhr.responseType = "json";
xhr.setRequestHeader("Content-Type", "application/json");
for (const type of ["loadstart", "progress", "load", "loadend"]) {
  xhr.upload.addEventListener(type, ({ loaded, total }) => console.log("upload", type, loaded, total));
  xhr.addEventListener(type, () => {
    console.log(type, xhr.response?.path);
    queueMicrotask(() => console.log("microtask after", type));
  });
}
xhr.onloadend = () => console.log(xhr.statusText, xhr.getResponseHeader("Content-Type"));
xhr.send(JSON.stringify({ drink: "차" }));
try {
  xhr.send();
} catch (error) {
  console.log(error.name, error.message);
}
