// Opening a request again drops the one in flight, with no abort event.
const xhr = new XMLHttpRequest();
xhr.onreadystatechange = () => console.log("state", xhr.readyState);
xhr.onabort = () => console.log("abort");
xhr.onload = () => console.log("load", xhr.responseText);
xhr.open("GET", "/first?delay=20");
xhr.send();
xhr.open("GET", "/second?delay=60");
xhr.send();
console.log("script end");
