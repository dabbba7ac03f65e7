// The connection to the box. It keeps coming back by itself.

const RETRY_MS = 700;

let socket;

export function send(action, details = {}) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ do: action, ...details }));
}

export function connect(listener) {
  socket = new WebSocket(`ws://${location.host}/live`);
  socket.onopen = listener.opened;
  socket.onmessage = (message) => listener.heard(JSON.parse(message.data));
  socket.onclose = (closing) => {
    listener.lost(closing.reason);
    setTimeout(connect, RETRY_MS, listener);
  };
}

// A phone that has slept may hold a dead connection, and finds out only by using it.
document.addEventListener("visibilitychange", () => send("pair"));
