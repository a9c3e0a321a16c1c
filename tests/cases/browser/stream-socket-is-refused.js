// A socket cannot send before it is open, and a failed handshake gives error, then close.
const socket = new WebSocket("/chat?status=404");
try {
  socket.send("too early");
} catch (error) {
  console.log(error.name, socket.readyState);
}
socket.onerror = () => console.log("error", socket.readyState);
socket.onclose = ({ code, wasClean }) => {
  console.log("close", code, wasClean);
  const events = new EventSource("/news?status=404");
  events.onerror = () => console.log("event source error", events.readyState);
};
