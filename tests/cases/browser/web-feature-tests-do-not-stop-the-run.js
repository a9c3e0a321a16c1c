console.log(typeof navigator.scheduling?.isInputPending);
console.log(typeof navigator.clipboard?.writeText, typeof navigator.geolocation, typeof navigator.vibrate);
if (navigator.serviceWorker && navigator.mediaDevices?.getUserMedia) console.log("both are there");
console.log(typeof navigator.locks.request, typeof navigator.clipboard.noSuchMethod);
