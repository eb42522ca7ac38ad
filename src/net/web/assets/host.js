// The host's page. Every button sends an order, and the page draws the state
// that comes with the replies to `roster` and `classes`.

import { find, liveList, make, write } from "./dom.js";
import { ask, button, control, element, link, room, run, showDialog } from "./host-commands.js";
import { showRoster } from "./host-roster.js";
import { draw } from "./log.js";

/**
 * @typedef {import("./link.js").Frame} Frame
 * @typedef {import("./host-roster.js").Player} Player
 * @typedef {import("./host-commands.js").Order} Order
 * @typedef {{id: number, author: string, par: number | null, standing: string, edition: number | null}} Submission
 * @typedef {{id: number, started: string, size: string, open: boolean, erasing: boolean}} ClassSummary
 */

const REFRESH_MS = 1000;
/** Counting the classes' games is more work, and they change less. */
const REFRESHES_PER_CLASS_LIST = 5;

let refreshes = 0;
let openClass = 0;
/** @type {{id: number, title: string} | null} */
let liveRace = null;

/** @param {boolean} isInFull */
function refresh(isInFull) {
  ask({ do: "roster" }, ({ ok, state }) => ok && showRoom(state));
  ask({ do: "standings" }, ({ ok, lines }) => {
    element("standings").replaceChildren(...(ok ? draw(lines).children : []));
  });
  if (isInFull)
    ask({ do: "classes" }, ({ ok, state }) => ok && showClasses(state.classes.reverse()));
}

const showSubmissions = liveList(
  element("submissions"),
  (/** @type {Submission} */ submission) => JSON.stringify(submission),
  ({ id, author, par, standing, edition }) => {
    const verdict = `${par === null ? "not winnable" : `par ${par}`}, ${standing}`;
    const label = make("span", {}, `${author}\n`, make("span", { className: "dim" }, verdict));
    const approve = button("approve", () => run({ do: "approve", player: id, edition }));
    approve.disabled = edition === null;
    const askWhy = () =>
      showDialog(`Reject the dungeon by ${author}? They keep it, and are told this reason:`, {
        label: "Reject",
        answer: "",
        order: (reason) => ({ do: "reject", player: id, reason }),
      });
    const reject = button("reject", askWhy, "danger");
    reject.disabled = standing === "rejected";
    const look = button("look", () => review(id));
    return [make("li", {}, label, look, approve, reject)];
  },
);

/**
 * Approving from here approves the version on screen, whatever its author submits meanwhile.
 * @param {number} player
 */
function review(player) {
  ask({ do: "review", player }, ({ lines, state: { edition } }) => {
    const approval = { label: "Approve", order: () => ({ do: "approve", player, edition }) };
    showDialog(draw(lines), Number.isInteger(edition) ? approval : undefined);
  });
}

const showSkipped = liveList(element("skipped"), String, (/** @type {string[]} */ [file, why]) => [
  make("li", { className: "bad" }, `Skipped ${file}: ${why}`),
]);

const [showCourses, showTeamGames] = ["course", "team-game"].map((id) =>
  liveList(element(id), String, (/** @type {string} */ course) => [make("option", {}, course)]),
);

const showClasses = liveList(
  element("classes"),
  (/** @type {ClassSummary} */ { id, open, erasing }) => `${id} ${open} ${erasing}`,
  ({ id, started, open, erasing }) => {
    if (erasing) return [make("li", {}, `Class ${id}, being erased`)];
    const size = make("span", { className: "dim" });
    const title = `Class ${id}, ${open ? "open now" : started.slice(0, 10)}\n`;
    const erase = () =>
      showDialog(
        `Erase class ${id} for good, with its ${size.textContent}? Download its CSV first if you want the results.`,
        {
          label: "Erase for good",
          order: () => ({ do: "erase", class: id, confirmed: true }),
        },
      );
    const row = make(
      "li",
      {},
      make("span", {}, title, size),
      make("a", { href: `/host/results.csv?class=${id}`, download: "" }, "CSV"),
      open
        ? ""
        : button("reopen", () => switchClass(`Reopen class ${id}`, { do: "reopen", class: id })),
      button("erase", erase, "danger"),
    );
    return [row, (now) => write(size, now.size)];
  },
);

/**
 * @param {string} label
 * @param {Order} order
 */
function switchClass(label, order) {
  const question = `${label}? Everyone in this class is disconnected. Its results are kept.`;
  showDialog(question, { label, order: () => order });
}

/**
 * @param {"pause" | "lock" | "chat"} id
 * @param {boolean} isOn
 * @param {[whenOff: string, whenOn: string]} labels
 */
function showSwitch(id, isOn, labels) {
  write(id, labels[Number(isOn)]);
  control(id).classList.toggle("on", isOn);
  control(id).onclick = () => run({ do: "set", switch: { [id]: !isOn } });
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
  showSwitch("pause", state.paused, ["Pause everyone", "Paused: let them play"]);
  showSwitch("lock", state.locked, ["Lock joining", "Locked: unlock joining"]);
  showSwitch("chat", state.chat, ["Turn chat on", "Turn chat off"]);
  openClass = state.class;
  liveRace = state.race === null ? null : { id: state.race_id, title: state.race };
  control("end").disabled = liveRace === null;
  showRoster([...state.players, ...state.kicked]);
  showSubmissions(state.submissions);
  showSkipped(state.skipped);
  showCourses(state.courses);
  showTeamGames([...new Set([...state.party_games, ...state.courses])]);
}

element("announce").onsubmit = (event) => {
  event.preventDefault();
  const box = find("announcement", HTMLInputElement);
  run({ do: "announce", words: box.value });
  if (link.isOpen) box.value = "";
};
element("race").onsubmit = (event) => {
  event.preventDefault();
  // Naming the race that it may replace makes a second click harmless.
  const course = find("course", HTMLSelectElement).value;
  const order = { do: "race", course, replacing: { only: liveRace?.id ?? null } };
  if (!liveRace) return run(order);
  showDialog(`A race is on, in ${liveRace.title}. End it, keep its results, and start another?`, {
    label: "Start a new race",
    order: () => order,
  });
};
element("teams").onsubmit = (event) => {
  event.preventDefault();
  const size = Number(find("team-size", HTMLSelectElement).value);
  const course = find("team-game", HTMLSelectElement).value;
  const question = `Put everyone into teams of about ${size}, playing ${course}?`;
  showDialog(`${question} Solo games are kept, and present parties end.`, {
    label: "Split the room",
    order: () => ({ do: "teams", size, course }),
  });
};
control("end").onclick = () => run({ do: "end_race" });
control("newclass").onclick = () =>
  switchClass("Start a new class", { do: "new_class", closing: openClass });
// The key is in a cookie by now, and must not stay where a projector could show it.
history.replaceState(null, "", "/host");
room.addEventListener("change", () => refresh(true));
link.open();
setInterval(() => refresh(++refreshes % REFRESHES_PER_CLASS_LIST === 0), REFRESH_MS);
