// The connection to the box. It keeps coming back by itself.

const RETRY_MS = 700;
const PING_MS = 4000; // a box that loses its power does not say goodbye

let socket;

export function send(action, details = {}) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ do: action, ...details }));
}

export function connect(listener) {
  let isAlive = true;
  const pinging = setInterval(() => {
    if (!isAlive) return startAgain({});
    isAlive = false;
    send("ping");
  }, PING_MS);

  function startAgain({ reason }) {
    clearInterval(pinging);
    socket.onclose = socket.onmessage = null;
    socket.close();
    listener.lost(reason);
    setTimeout(connect, RETRY_MS, listener);
  }

  socket = new WebSocket(`ws://${location.host}/live`);
  socket.onopen = listener.opened;
  socket.onclose = startAgain;
  socket.onmessage = (message) => {
    isAlive = true;
    listener.heard(JSON.parse(message.data));
  };
}
