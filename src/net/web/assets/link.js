// A WebSocket to the server that comes back by itself.

/** @import { Frame, Reply, Requests } from "./protocol.js" */

/**
 * @typedef {object} Listener
 * @property {() => string} path Relative to the page, and asked again for each attempt.
 * @property {() => void} [opened]
 * @property {(frame: Frame) => void} received Every frame that is no answer to `ask` or `request`.
 * @property {(isSlow: boolean) => void} [slowed] Whether the server is late.
 * @property {() => void} lost Another attempt is on its way.
 */

const SLOW_REPLY_MS = 400;
/** The server sends something every three seconds. */
const SLOW_SILENCE_MS = 4500;
/** A dead network closes nothing, so this much silence counts as a loss. */
const PATIENCE_MS = 10_000;
const RETRY_MS = [250, 500, 1000, 2000];

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {((reply: Reply<unknown> | null) => void)[]} One for each message that has no reply yet. */
  #waiting = [];
  /** The first screen comes as a reply, and must not be taken for the answer to anything. */
  #awaitsGreeting = false;
  #failures = 0;
  #retryTimer = 0;
  #slowTimer = 0;
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    addEventListener("offline", () => this.#socket && this.#retry());
  }

  open() {
    this.close();
    const path = this.#listener.path();
    this.#awaitsGreeting = !path.includes("returning");
    const socket = new WebSocket(new URL(path, location.href).href.replace("http", "ws"));
    this.#socket = socket;
    this.#retryTimer = setTimeout(() => this.#retry(), PATIENCE_MS);
    socket.onopen = () => this.#listener.opened?.();
    socket.onmessage = (/** @type {MessageEvent<string>} */ { data }) =>
      this.#receive(/** @type {Frame} */ (JSON.parse(data)));
    socket.onclose = () => this.#retry();
  }

  /** Closes for good, or until the next `open`. */
  close() {
    clearTimeout(this.#retryTimer);
    clearTimeout(this.#slowTimer);
    if (this.#socket) {
      Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    }
    this.#socket = null;
    for (const answered of this.#waiting.splice(0)) answered(null);
  }

  /**
   * @param {string | Uint8Array<ArrayBuffer>} line
   * @returns {Promise<Reply<unknown> | null>} `null` if the link is lost first, or was not open.
   */
  ask(line) {
    if (this.#socket?.readyState !== WebSocket.OPEN || this.#awaitsGreeting)
      return Promise.resolve(null);
    this.#socket.send(line);
    return new Promise((answered) => {
      if (this.#waiting.push(answered) === 1) this.#expectWithin(SLOW_REPLY_MS);
    });
  }

  /**
   * @template {keyof Requests} Name
   * @param {Name} name
   * @param {Requests[Name][0]} fields
   * @returns {Promise<Reply<Requests[Name][1]> | null>}
   */
  request(name, fields) {
    const reply = this.ask(new TextEncoder().encode(JSON.stringify({ do: name, ...fields })));
    return /** @type {Promise<Reply<Requests[Name][1]> | null>} */ (reply);
  }

  /** @param {Frame} frame */
  #receive(frame) {
    this.#failures = 0;
    this.#awaitsGreeting = false;
    const answered = frame.type === "reply" && this.#waiting.shift();
    clearTimeout(this.#retryTimer);
    this.#retryTimer = setTimeout(() => this.#retry(), PATIENCE_MS);
    this.#expectWithin(this.#waiting.length > 0 ? SLOW_REPLY_MS : SLOW_SILENCE_MS);
    this.#listener.slowed?.(false);
    if (answered && frame.type === "reply") answered(frame);
    else this.#listener.received(frame);
  }

  /** @param {number} milliseconds */
  #expectWithin(milliseconds) {
    clearTimeout(this.#slowTimer);
    this.#slowTimer = setTimeout(() => this.#listener.slowed?.(true), milliseconds);
  }

  #retry() {
    this.close();
    // The spread keeps a whole class from knocking at the same instant.
    const delay = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)] * (1 + Math.random());
    this.#retryTimer = setTimeout(() => this.open(), delay);
    this.#listener.lost();
  }
}
