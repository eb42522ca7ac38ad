// A WebSocket to the server that comes back by itself.

/**
 * @typedef {object} Frame
 * @property {"reply" | "notice"} type
 * @property {boolean} [ok]
 * @property {string} [screen]
 * @property {any} [state]
 * @property {string} text
 * @property {import("./log.js").Line[]} lines
 * @property {{command: string, help: string, primary: boolean, enabled: boolean}[]} buttons
 * @property {string} name
 * @property {string | null} code
 * @property {boolean} color
 * @property {"quit" | "idle" | "replaced" | "recoded" | "kicked" | "dismissed" | "shutdown"} [closing]
 *
 * @typedef {object} Listener
 * @property {() => string} path Asked again for each attempt.
 * @property {() => void} opened
 * @property {(frame: Frame) => void} received Every frame that `ask` is not waiting for.
 * @property {() => void} lost Another attempt is on its way.
 */

/** A dead network closes nothing, so this much silence after a line counts as a loss. */
const PATIENCE_MS = 10_000;
const RETRY_MS = [250, 500, 1000, 2000];

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {((frame: Frame) => void)[]} One for each line that has no reply yet. */
  #waiting = [];
  #failures = 0;
  #timer = 0;
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    addEventListener("offline", () => this.#socket && this.#retry());
  }

  /** @returns {boolean} */
  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  open() {
    this.close();
    const socket = new WebSocket(location.origin.replace("http", "ws") + this.#listener.path());
    this.#socket = socket;
    this.#expectAnswer();
    socket.onopen = () => this.#listener.opened();
    socket.onmessage = (message) => this.#receive(JSON.parse(message.data));
    socket.onclose = () => this.#retry();
  }

  /** Closes for good, or until the next `open`. */
  close() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    }
    this.#socket = null;
    this.#waiting = [];
  }

  /**
   * Sends a line if the link is open. If it is then lost, the reply never comes.
   * @param {string} line
   * @param {(frame: Frame) => void} answered
   */
  ask(line, answered = this.#listener.received) {
    if (!this.isOpen) return;
    this.#socket?.send(line);
    if (this.#waiting.push(answered) === 1) this.#expectAnswer();
  }

  /** @param {Frame} frame */
  #receive(frame) {
    this.#failures = 0;
    const answered = frame.type === "reply" ? this.#waiting.shift() : undefined;
    clearTimeout(this.#timer);
    if (this.#waiting.length > 0) this.#expectAnswer();
    (answered ?? this.#listener.received)(frame);
  }

  #expectAnswer() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#retry(), PATIENCE_MS);
  }

  #retry() {
    this.close();
    this.#listener.lost();
    // The spread keeps a whole class from knocking at the same instant.
    const delay = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)] * (1 + Math.random());
    this.#timer = setTimeout(() => this.open(), delay);
  }
}
