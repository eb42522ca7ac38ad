// The game page: a log, buttons and an input box, over a link that resumes by itself.

import { find, liveList, make, showLink, write } from "./dom.js";
import { Link } from "./link.js";
import { append, draw } from "./log.js";
import * as memory from "./memory.js";

/** @typedef {import("./link.js").Frame} Frame */
/** @typedef {Frame["buttons"][number]} Button */

const MOST_HISTORY = 100;
/** The server closes a connection that sends far more than it would accept as a line. */
const LONGEST_LINE = 2000;
const RECONNECT = "reconnect";
const NEW_PLAYER = "new player";

const log = find("log", HTMLElement);
const input = find("input", HTMLInputElement);
const showMoves = buttonRow("moves");
const showOthers = buttonRow("others");
const link = new Link({ path, opened, received, lost });

/** @type {string[]} */
let typed = [];
let typedAt = 0;
/** From the projector's QR code. */
let joinCode = location.hash.slice(1);
let prompt = ">";
/** Whether a screen is up, so that commands have somewhere to go. */
let isReady = false;
/** @type {Button[]} */
let buttons = [];

/** @returns {string} */
function path() {
  return memory.code() ? "/ws?returning" : "/ws";
}

function opened() {
  if (!memory.code()) return;
  link.ask(`resume ${memory.code()}`, (frame) => {
    if (frame.state?.unknown_code) memory.remember(null);
    received(frame);
    if (!frame.ok) link.ask("look");
  });
}

/** @param {Frame} frame */
function received(frame) {
  if (frame.code) memory.remember(frame.code);
  if (frame.closing === "quit") log.replaceChildren();
  if (frame.screen) prompt = `${frame.screen}>`;
  write("prompt", prompt);
  log.classList.toggle("plain", !frame.color);
  if (frame.lines.length > 0) append(log, draw(frame.lines));
  if (frame.closing === "shutdown") return;
  if (frame.closing) return stop(frame.closing);
  isReady = true;
  showLink(true, prompt === "code>" ? "Connected" : frame.name);
  showButtons(frame.buttons);
  if (prompt === "code>" && /^[a-z]{6}$/i.test(joinCode)) link.ask(joinCode);
  joinCode = "";
}

function lost() {
  if (isReady) {
    const words = "-- The connection was lost. Your game is safe. Reconnecting…";
    append(log, make("div", { className: "line bad" }, words));
  }
  isReady = false;
  showLink(false, "Reconnecting…");
  showButtons(buttons.map((button) => ({ ...button, enabled: false })));
}

/**
 * The server ended the visit on purpose, so coming back is for the player to decide.
 * @param {NonNullable<Frame["closing"]>} reason
 */
function stop(reason) {
  link.close();
  isReady = false;
  if (reason !== "idle" && reason !== "replaced") {
    memory.remember(null);
    typed = [];
    typedAt = 0;
  }
  showLink(false, "Disconnected");
  const command = memory.code() ? RECONNECT : NEW_PLAYER;
  showButtons([{ command, help: "", primary: true, enabled: true }]);
}

/** @param {string} line */
function send(line) {
  if (!isReady) {
    if (buttons[0]?.command === NEW_PLAYER) log.replaceChildren();
    showButtons([]);
    showLink(false, "Connecting…");
    return link.open();
  }
  const shown = isSecret(line) ? `${line.trim().split(" ")[0]} ••••••` : line;
  const echo = make("div", { className: "line typed", ariaHidden: "true" });
  echo.append(make("span", { className: "dim" }, `${prompt} `));
  echo.append(make("span", { className: "strong" }, shown));
  log.scrollTop = log.scrollHeight;
  append(log, echo);
  link.ask(line.slice(0, LONGEST_LINE));
}

/**
 * @param {string} line
 * @returns {boolean}
 */
function isSecret(line) {
  return /^\s*(host|resume)\s+\S/i.test(line);
}

/**
 * @param {string} id
 * @returns {(buttons: Button[]) => void}
 */
function buttonRow(id) {
  return liveList(
    find(id, HTMLElement),
    (/** @type {Button} */ button) => button.command,
    ({ command, help, primary }) => {
      const className = primary ? "primary" : "";
      const button = make("button", { className, title: help, value: command }, command);
      button.onclick = () => send(command);
      return [button, ({ enabled }) => button.toggleAttribute("disabled", !enabled)];
    },
  );
}

/** @param {Button[]} next */
function showButtons(next) {
  const bar = find("buttons", HTMLElement);
  const hadFocus = bar.contains(document.activeElement);
  buttons = next;
  showMoves(buttons.filter((button) => button.primary));
  showOthers(buttons.filter((button) => !button.primary));
  // A keyboard user whose button went away would otherwise be thrown to the top of the page.
  if (hadFocus && !bar.querySelector("button:enabled:focus")) {
    /** @type {HTMLElement | null} */ (bar.querySelector("button:enabled"))?.focus();
  }
}

find("form", HTMLFormElement).onsubmit = (event) => {
  event.preventDefault();
  const line = input.value;
  // While there is no link the line stays in the box, and Enter only tries to connect.
  if (isReady) {
    if (line.trim() && line !== typed.at(-1) && !isSecret(line)) typed.push(line);
    typed = typed.slice(-MOST_HISTORY);
    typedAt = typed.length;
    input.value = "";
  }
  send(line);
};

input.onkeydown = (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step || event.isComposing) return;
  event.preventDefault();
  typedAt = Math.max(0, Math.min(typed.length, typedAt + step));
  input.value = typed[typedAt] ?? "";
};

// An input box would join the lines of a pasted dungeon.
input.onpaste = (event) => {
  const lines = (event.clipboardData?.getData("text") ?? "").trimEnd().split(/\r\n|\r|\n/);
  if (lines.length < 2 || !isReady) return;
  event.preventDefault();
  lines[0] = input.value + lines[0];
  input.value = "";
  lines.forEach(send);
};

// Typing anywhere types into the box, as in a terminal.
addEventListener("keydown", (event) => {
  const isLetter = /^\S$/.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey;
  if (isLetter) input.focus();
});

// The buttons and a phone's keyboard change the log's height.
new ResizeObserver(() => log.scrollTo(0, log.scrollHeight)).observe(log);

history.replaceState(null, "", "/");
if (matchMedia("(hover: none) and (pointer: coarse)").matches === false) input.focus();
await memory.recall();
link.open();
