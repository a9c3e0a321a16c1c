onerror = (message, source, line) => console.log(source === new URL("app.js", location.href).href, line);
const request = new XMLHttpRequest();
request.open("GET", "app.js");
request.onload = () => console.log(request.responseXML);
request.send();
document.createElement("canvas").getContext("2d").drawImage(new Image(), 0, 0);
missing();
