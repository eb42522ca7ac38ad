// The host's page. Every button sends one of the host's commands, and the page draws the state
// that comes with the replies to `roster` and `classes`.

import { find, liveList, make, write } from "./dom.js";
import {
  button,
  control,
  element,
  link,
  room,
  run,
  runInDialog,
  showDialog,
} from "./host-commands.js";
import { showRoster } from "./host-roster.js";
import { draw } from "./log.js";

/**
 * @typedef {import("./link.js").Frame} Frame
 * @typedef {import("./host-roster.js").Player} Player
 * @typedef {{alias: string, author: string, par: number | null, waiting: boolean}} Submission
 * @typedef {{id: number, started: string, size: string, open: boolean}} ClassSummary
 */

const REFRESH_MS = 1000;
/** Counting the classes' games is more work, and they change less. */
const REFRESHES_PER_CLASS_LIST = 5;

let refreshes = 0;

/** @param {boolean} isInFull */
function refresh(isInFull) {
  link.ask("roster", ({ ok, state }) => ok && showRoom(state));
  link.ask("standings", ({ ok, lines }) => {
    element("standings").replaceChildren(...(ok ? draw(lines).children : []));
  });
  if (isInFull) link.ask("classes", ({ ok, state }) => ok && showClasses(state.classes.reverse()));
}

const showSubmissions = liveList(
  element("submissions"),
  (/** @type {Submission} */ submission) => JSON.stringify(submission),
  ({ alias, author, par, waiting }) => {
    const verdict = par === null ? "not winnable" : `par ${par}${waiting ? "" : ", approved"}`;
    const approve = button("approve", () => run(`approve ${alias}`));
    approve.disabled = par === null || !waiting;
    const label = make("span", {}, `${author}\n`, make("span", { className: "dim" }, verdict));
    const review = button("look", () => runInDialog(`review ${alias}`));
    return [
      make(
        "li",
        {},
        label,
        review,
        approve,
        button("reject", () => run(`reject ${alias}`), "danger"),
      ),
    ];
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
      showDialog(
        `Erase class ${id} for good, with its ${size.textContent}? Download its CSV first if you want the results.`,
        {
          label: "Erase for good",
          command: () => `erase ${id} confirm`,
        },
      );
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

/** @param {Frame["state"]} state */
function showRoom(state) {
  const away = state.players.filter((/** @type {Player} */ player) => !player.connected).length;
  write(
    "count",
    `Class ${state.class}: ${state.present} here${away ? `, ${away} disconnected` : ""}`,
  );
  write("join", state.join_code ? `Join code: ${state.join_code}` : "");
  find("board", HTMLAnchorElement).href = state.join_code
    ? `/board?view=${state.board_token}`
    : "/board";
  if (state.paused) setSwitch("pause", "Paused: let them play", "unpause");
  else setSwitch("pause", "Pause everyone", "pause");
  if (state.locked) setSwitch("lock", "Locked: unlock joining", "unlock");
  else setSwitch("lock", "Lock joining", "lock");
  if (state.chat) setSwitch("chat", "Turn chat off", "chat off");
  else setSwitch("chat", "Turn chat on", "chat on");
  control("start").disabled = state.race !== null;
  control("end").disabled = state.race === null;
  showRoster(state.players);
  showSubmissions(state.submissions);
  showSkipped(state.skipped);
  showCourses(state.courses);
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
// The key is in a cookie by now, and must not stay where a projector could show it.
history.replaceState(null, "", "/host");
room.addEventListener("change", () => refresh(true));
link.open();
setInterval(() => refresh(++refreshes % REFRESHES_PER_CLASS_LIST === 0), REFRESH_MS);
