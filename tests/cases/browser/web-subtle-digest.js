// Chromium computes a digest at once, so its promise is already settled, as is that of a mistake.
const bytes = new TextEncoder().encode("abc");
crypto.subtle.digest("SHA-256", bytes).then((digest) => console.log(new Uint8Array(digest).slice(0, 4).join(), digest.byteLength));
crypto.subtle.digest("MD5", bytes).catch((error) => console.log(error.name, error.message));
crypto.subtle.digest({ name: "sha-1" }, "abc").catch((error) => console.log(error.name, error.message));
Promise.resolve().then(() => {}).then(() => {}).then(() => console.log("microtasks"));
setTimeout(() => console.log("timer"), 0);
