// The host's page: the switches of the room, the panels, and keeping all of it fresh.

import { guardAgainstDoubleClicks } from "./clicks.js";
import { closeAll } from "./dialog.js";
import { control, element, find, set, write } from "./dom.js";
import { refreshClasses, showSwitcher } from "./host-classes.js";
import { refreshDungeons } from "./host-dungeons.js";
import { refreshLesson } from "./host-lesson.js";
import { link, report, room, run } from "./host-orders.js";
import { showRoster } from "./host-roster.js";
import { followRoster } from "./host-watch.js";
import { titleOf } from "./words.js";

/** @import { Room } from "./protocol.js" */

const REFRESH_MS = 1000;
/** @type {Record<string, (room: Room) => Promise<void>>} Only the panel in view is kept fresh. */
const PANELS = { lesson: refreshLesson, dungeons: refreshDungeons, classes: refreshClasses };

const announcement = find("announcement", HTMLInputElement);
let panel = "lesson";
let isRefreshing = false;
let isStale = false;

/** One at a time, so that requests do not pile up in a stall. */
async function refresh() {
  isStale = isRefreshing;
  if (isRefreshing) return;
  isRefreshing = true;
  try {
    const reply = await report("roster");
    if (!reply) return;
    showRoom(reply.state);
    await PANELS[panel]?.(reply.state);
  } finally {
    isRefreshing = false;
    if (isStale) refresh();
  }
}

/** @param {Room} state */
function showRoom(state) {
  const away = state.players.filter((player) => !player.connected && !player.absent).length;
  const title = titleOf(state.class, state.class_name);
  if (location.hash !== `#${state.class}`) {
    // Whatever was being asked was about the class before.
    closeAll();
    history.replaceState(null, "", `#${state.class}`);
  }
  showSwitcher(state);
  const waiting = state.submissions.filter((submission) => submission.waiting).length;
  write("count", `${title}: ${state.present} here${away ? `, ${away} away` : ""}`);
  const way = state.list_only ? "List only" : `Join code: ${state.join_code}`;
  write("alerts", state.alerts.join(" "));
  write("join", state.join_code ? way : "");
  write("dungeons-tab", waiting ? `Dungeons (${waiting})` : "Dungeons");
  set(element("board"), { href: state.board });
  showSwitch("pause", state.paused, ["Pause everyone", "Paused: play on"]);
  showSwitch("lock", state.locked, ["Lock joining", "Locked: unlock"]);
  showSwitch("chat", state.chat, ["Turn chat on", "Turn chat off"]);
  announcement.placeholder = state.announcement ?? "Something for every screen";
  announcement.classList.toggle("on", state.announcement !== null);
  control("unannounce").disabled = state.announcement === null;
  showRoster([...state.players, ...state.kicked]);
  followRoster(state.players);
}

/**
 * @param {"pause" | "lock" | "chat"} id
 * @param {boolean} isOn
 * @param {[whenOff: string, whenOn: string]} labels
 */
function showSwitch(id, isOn, labels) {
  const [off, on] = {
    pause: ["Games are running.", "Everyone is paused."],
    lock: ["Joining is open.", "Joining is locked. Players with a resume code still get in."],
    chat: ["Chat is off.", "Chat is on."],
  }[id];
  write(id, labels[Number(isOn)]);
  control(id).classList.toggle("on", isOn);
  control(id).onclick = () => run([{ do: "set", switch: { [id]: !isOn } }], isOn ? off : on);
}

/** @param {string} name */
function showPanel(name) {
  panel = name;
  for (const tab of element("tabs").querySelectorAll("button")) {
    set(tab, { "aria-pressed": tab.value === name });
    element(tab.value).hidden = tab.value !== name;
    tab.onclick = () => showPanel(tab.value);
  }
  refresh();
}

element("announce").onsubmit = async (event) => {
  event.preventDefault();
  if (announcement.readOnly) return;
  announcement.readOnly = true;
  const order = { do: "announce", words: announcement.value };
  if (!(await run([order], "It stays on every screen until you take it down."))) {
    announcement.value = "";
  }
  announcement.readOnly = false;
};
control("unannounce").onclick = () => run([{ do: "unannounce" }], "It is taken down.");
room.addEventListener("change", refresh);
room.addEventListener("watch", () => showPanel("watch"));
guardAgainstDoubleClicks();
// A token is in a cookie by now, and the key must not stay where a projector could show it.
history.replaceState(null, "", location.pathname + location.hash);
showPanel(panel);
link.open();
setInterval(refresh, REFRESH_MS);
