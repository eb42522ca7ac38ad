// The host's page. Every button sends one of the host's commands, and the page draws the state
// that comes with the replies to `roster` and `classes`.

import { find, liveList, make, showLink, write } from "./dom.js";
import { Link } from "./link.js";
import { append, draw } from "./log.js";

/**
 * @typedef {import("./link.js").Frame} Frame
 * @typedef {object} Player
 * @property {string} alias
 * @property {string} name
 * @property {string} real_name
 * @property {string} game
 * @property {string} standing
 * @property {import("./dom.js").Progress | null} progress
 * @property {number} wins
 * @property {number} played
 * @property {boolean} connected
 * @property {number | null} idle_minutes
 * @property {boolean} muted
 * @typedef {{alias: string, author: string, par: number | null, waiting: boolean}} Submission
 * @typedef {{id: number, started: string, size: string, open: boolean}} ClassSummary
 */

const REFRESH_MS = 1000;
/** Counting the classes' games is more work, and they change less. */
const REFRESHES_PER_CLASS_LIST = 5;
const MESSAGE_MS = 6000;

/** @param {string} id */
const element = (id) => find(id, HTMLElement);
/** @param {string} id */
const control = (id) => find(id, HTMLButtonElement);

let refreshes = 0;
let messageTimer = 0;
let watched = "";

const link = new Link({
  path: () => "/host/ws",
  opened: () => showLink(true, "Connected"),
  received: () => refresh(true),
  lost: () => showLink(false, "Reconnecting…"),
});

/** Watching is a screen of its own, so it takes a second connection. */
const watchLink = new Link({
  path: () => "/host/ws",
  opened: () => {},
  received: (frame) => {
    if (frame.screen === "host") watchLink.ask(`watch ${watched}`, showWatched);
    else append(element("watch"), draw(frame.lines));
  },
  lost: () => {},
});

/** @param {Frame} frame */
function showWatched(frame) {
  // The first two lines tell how to leave, which here is a button.
  element("watch").replaceChildren(draw(frame.lines.slice(frame.ok ? 2 : 0)));
  element("watch").scrollTo(0, element("watch").scrollHeight);
}

/** @param {boolean} isInFull */
function refresh(isInFull) {
  link.ask("roster", ({ ok, state }) => ok && showRoom(state));
  link.ask("standings", ({ ok, lines }) => {
    element("standings").replaceChildren(...(ok ? draw(lines).children : []));
  });
  if (isInFull) link.ask("classes", ({ ok, state }) => ok && showClasses(state.classes.reverse()));
}

/**
 * Sends a command, and shows its reply for a while.
 * @param {string} command
 */
function run(command) {
  if (!link.isOpen) return say("There is no connection, so that was not done.", false);
  link.ask(command, ({ ok, text }) => say(text.split("\n\n")[0], ok === true));
  refresh(true);
}

/**
 * @param {string} text
 * @param {boolean} isGood
 */
function say(text, isGood) {
  element("said").className = isGood ? "good" : "bad";
  write("said", text);
  clearTimeout(messageTimer);
  messageTimer = setTimeout(() => write("said", ""), MESSAGE_MS);
}

/**
 * @param {Node | string} question
 * @param {{label: string, command: (answer: string) => string, answer?: string}} [choice]
 */
function showDialog(question, choice) {
  const dialog = find("dialog", HTMLDialogElement);
  const answer = find("answer", HTMLInputElement);
  element("question").replaceChildren(question);
  Object.assign(answer, { hidden: choice?.answer === undefined, value: choice?.answer ?? "" });
  Object.assign(control("yes"), { hidden: !choice, textContent: choice?.label });
  control("no").onclick = () => dialog.close();
  element("dialog-form").onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    if (choice) run(choice.command(answer.value));
  };
  dialog.showModal();
  // A stray Enter must not confirm what cannot be undone.
  if (answer.hidden) control("no").focus();
  else answer.select();
}

/** @param {string} command One whose reply has to stay on screen. */
function runInDialog(command) {
  link.ask(command, ({ lines }) => showDialog(draw(lines)));
}

/**
 * @param {string} label
 * @param {() => void} onclick
 * @param {string} className
 * @returns {HTMLButtonElement}
 */
function button(label, onclick, className = "") {
  return make("button", { type: "button", className, onclick }, label);
}

/** @param {Player} player */
function watch({ alias, name, real_name }) {
  watched = alias;
  write("watched", `Watching ${real_name || name}`);
  element("watching").hidden = false;
  element("watching").scrollIntoView({ block: "nearest" });
  element("watch").replaceChildren();
  watchLink.open();
}

/**
 * How far along someone is, from 0 to 1, with the floors laid end to end.
 * @param {import("./dom.js").Progress} progress
 * @returns {number}
 */
function fraction({ step, steps, level, levels }) {
  return (level - 1 + (step - 0.5) / steps) / levels;
}

const showRoster = liveList(
  element("roster"),
  (/** @type {Player} */ player) => player.alias,
  (player) => {
    const { alias } = player;
    const [first, second] = [make("span", { className: "strong" }), make("span", { className: "dim" })];
    const [game, progress, wins, status] = [1, 2, 3, 4].map(() => make("td"));
    const called = () => player.real_name || player.name;
    const mute = button("mute", () => run(`${mute.textContent} ${alias}`));
    const rename = () =>
      showDialog(`A new name for ${called()}:`, {
        label: "Rename",
        answer: called(),
        command: (name) => `rename ${alias} to ${name}`,
      });
    const kick = () =>
      showDialog(`Kick ${called()}? Their resume code will stop working.`, {
        label: "Kick",
        command: () => `kick ${alias}`,
      });
    const actions = make(
      "td",
      {},
      button("watch", () => watch(player)),
      mute,
      button("rename", rename),
      button("new code", () => runInDialog(`recode ${alias}`)),
      button("kick", kick, "danger"),
    );
    progress.className = "progress";
    const row = make("tr", {}, make("td", {}, first, " ", second), game, progress, wins, status, actions);
    /** @param {Player} now */
    const update = (now) => {
      player = now;
      write(first, called());
      write(second, now.real_name ? now.name : "");
      write(game, now.game);
      write(progress, now.standing);
      progress.style.setProperty("--done", `${now.progress ? fraction(now.progress) * 100 : 0}%`);
      write(wins, `${now.wins}/${now.played}`);
      const isIdle = now.idle_minutes !== null;
      const presence = isIdle ? `idle ${now.idle_minutes} min` : "active";
      write(status, (now.connected ? presence : "disconnected") + (now.muted ? ", muted" : ""));
      status.className = now.connected ? (isIdle ? "item" : "good") : "bad";
      write(mute, now.muted ? "unmute" : "mute");
    };
    return [row, update];
  },
);

const showSubmissions = liveList(
  element("submissions"),
  (/** @type {Submission} */ submission) => JSON.stringify(submission),
  ({ alias, author, par, waiting }) => {
    const verdict = par === null ? "not winnable" : `par ${par}${waiting ? "" : ", approved"}`;
    const approve = button("approve", () => run(`approve ${alias}`));
    approve.disabled = par === null || !waiting;
    const label = make("span", {}, `${author}\n`, make("span", { className: "dim" }, verdict));
    const review = button("look", () => runInDialog(`review ${alias}`));
    return [make("li", {}, label, review, approve, button("reject", () => run(`reject ${alias}`), "danger"))];
  },
);

const showSkipped = liveList(element("skipped"), String, (/** @type {string[]} */ [file, why]) => [
  make("li", { className: "bad" }, `Skipped ${file}: ${why}`),
]);

const showCourses = liveList(element("course"), String, (/** @type {string} */ course) => [
  make("option", {}, course),
]);

const showClasses = liveList(
  element("classes"),
  (/** @type {ClassSummary} */ { id, open }) => `${id} ${open}`,
  ({ id, started, open }) => {
    const size = make("span", { className: "dim" });
    const title = `Class ${id}, ${open ? "open now" : started.slice(0, 10)}\n`;
    const erase = () =>
      showDialog(`Erase class ${id} for good, with its ${size.textContent}? Download its CSV first if you want the results.`, {
        label: "Erase for good",
        command: () => `erase ${id} confirm`,
      });
    const row = make(
      "li",
      {},
      make("span", {}, title, size),
      make("a", { href: `/host/results.csv?class=${id}`, download: "" }, "CSV"),
      open ? "" : button("reopen", () => switchClass(`Reopen class ${id}`, `reopen ${id}`)),
      button("erase", erase, "danger"),
    );
    return [row, (now) => write(size, now.size)];
  },
);

/**
 * @param {string} label
 * @param {string} command
 */
function switchClass(label, command) {
  const question = `${label}? Everyone in this class is disconnected. Its results are kept.`;
  showDialog(question, { label, command: () => command });
}

/**
 * @param {string} id
 * @param {string} label
 * @param {string} value The command that the button sends.
 */
function setSwitch(id, label, value) {
  write(id, label);
  Object.assign(control(id), { value, onclick: () => run(value) });
}

/** @param {Frame["state"]} room */
function showRoom(room) {
  const away = room.players.filter((/** @type {Player} */ player) => !player.connected).length;
  write("count", `Class ${room.class}: ${room.present} here${away ? `, ${away} disconnected` : ""}`);
  write("join", room.join_code ? `Join code: ${room.join_code}` : "");
  find("board", HTMLAnchorElement).href = room.join_code ? `/board?view=${room.board_token}` : "/board";
  if (room.paused) setSwitch("pause", "Paused: let them play", "unpause");
  else setSwitch("pause", "Pause everyone", "pause");
  if (room.locked) setSwitch("lock", "Locked: unlock joining", "unlock");
  else setSwitch("lock", "Lock joining", "lock");
  if (room.chat) setSwitch("chat", "Turn chat off", "chat off");
  else setSwitch("chat", "Turn chat on", "chat on");
  control("start").disabled = room.race !== null;
  control("end").disabled = room.race === null;
  showRoster(room.players);
  showSubmissions(room.submissions);
  showSkipped(room.skipped);
  showCourses(room.courses);
}

element("announce").onsubmit = (event) => {
  event.preventDefault();
  const box = find("announcement", HTMLInputElement);
  run(`announce ${box.value}`);
  if (link.isOpen) box.value = "";
};
element("race").onsubmit = (event) => {
  event.preventDefault();
  run(`race ${find("course", HTMLSelectElement).value}`);
};
control("end").onclick = () => run("race end");
control("newclass").onclick = () => switchClass("Start a new class", "newclass");
control("unwatch").onclick = () => {
  watchLink.close();
  element("watching").hidden = true;
};

// The key is in a cookie by now, and must not stay where a projector could show it.
history.replaceState(null, "", "/host");
link.open();
setInterval(() => refresh(++refreshes % REFRESHES_PER_CLASS_LIST === 0), REFRESH_MS);
