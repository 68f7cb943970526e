// The page's WebSocket: it reconnects by itself, and resends a move that got no reply.

/** @typedef {import("./protocol.js").Message} Message */

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
const HEARTBEAT_MS = 10_000;
const NO_SUCH_TABLE = 4404;

function newId() {
  // crypto.randomUUID is missing on plain http, as on a home network.
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {{id: string} | null} */
  #unanswered = null;
  #failures = 0;
  #retry = 0;
  #silent = false;
  #url;
  #listener;

  /**
   * @param {string} path
   * @param {{message: (message: Message) => void, online: (online: boolean) => void}} listener
   */
  constructor(path, listener) {
    this.#url = new URL(path, location.href);
    this.#url.protocol = this.#url.protocol.replace("http", "ws");
    this.#listener = listener;
    addEventListener("online", () => this.#openIfClosed());
    document.addEventListener("visibilitychange", () => this.#openIfClosed());
    setInterval(() => this.#checkPulse(), HEARTBEAT_MS);
    this.#open();
  }

  /**
   * Sends a move until the server replies. Its id makes it count once.
   * @param {object} move
   */
  play(move) {
    this.#unanswered = { ...move, id: newId() };
    this.send(this.#unanswered);
  }

  /** @param {object} request */
  send(request) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(request));
  }

  /** A phone that changes networks is left with a socket that neither works nor closes. */
  #checkPulse() {
    if (this.#silent) return this.#drop();
    this.#silent = this.#socket !== null;
    this.send({ type: "ping" });
  }

  #openIfClosed() {
    if (!this.#socket && !document.hidden) this.#open();
  }

  #open() {
    clearTimeout(this.#retry);
    const socket = new WebSocket(this.#url);
    this.#socket = socket;
    socket.onopen = () => {
      this.#listener.online(true);
      if (this.#unanswered) this.send(this.#unanswered);
    };
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      this.#failures = 0;
      this.#silent = false;
      if (message.id === this.#unanswered?.id) this.#unanswered = null;
      this.#listener.message(message);
    };
    // Reloading leads to the page that says that the table is gone.
    socket.onclose = (event) => (event.code === NO_SUCH_TABLE ? location.reload() : this.#drop());
  }

  #drop() {
    if (this.#socket) {
      this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.#silent = false;
    this.#listener.online(false);
    // The jitter keeps a restarted server from meeting all its pages at once.
    const pause = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    this.#retry = setTimeout(() => this.#open(), pause * (0.5 + Math.random() / 2));
  }
}
