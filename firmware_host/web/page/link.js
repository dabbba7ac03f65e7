// The connection to the box. It keeps coming back by itself.

const RETRY_MS = 700;
const PING_MS = 4000; // a box that loses its power does not say goodbye

let socket;

// Says whether it went.
export function send(action, details = {}) {
  const isOpen = Boolean(socket) && socket.readyState === WebSocket.OPEN;
  if (isOpen) socket.send(JSON.stringify({ do: action, ...details }));
  return isOpen;
}

// `take` gets each message, and two of the link's own: "opened", and "lost" with a reason or null.
export function connect(take) {
  let isAlive = true;
  let isFresh = true;
  const pinging = setInterval(() => {
    if (!isAlive) return startAgain({ reason: "" });
    isAlive = false;
    send("ping");
  }, PING_MS);

  function startAgain({ reason }) {
    clearInterval(pinging);
    socket.onclose = socket.onmessage = null;
    socket.close();
    take({ lost: reason, listening: null });
    setTimeout(connect, RETRY_MS, take);
  }

  socket = new WebSocket(`ws://${location.host}/live`);
  socket.onopen = () => take({ opened: true });
  socket.onclose = startAgain;
  socket.onmessage = (message) => {
    take({ ...(isFresh && { lost: null }), ...JSON.parse(message.data) });
    [isAlive, isFresh] = [true, false];
  };
}
