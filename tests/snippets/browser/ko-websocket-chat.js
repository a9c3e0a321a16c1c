// expect: runs
const socket = new WebSocket("wss://chat.example.com");
socket.addEventListener("open", () => socket.send("안녕하세요"));
socket.addEventListener("message", (event) => console.log("받은 메시지:", event.data));
