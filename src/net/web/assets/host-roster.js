// The roster on the host's page, and watching a player from it.

import { fraction, liveList, make, write } from "./dom.js";
import { button, control, element, run, runInDialog, showDialog } from "./host-commands.js";
import { Link } from "./link.js";
import { append, draw } from "./log.js";

/**
 * @typedef {import("./link.js").Frame} Frame
 * @typedef {object} Player
 * @property {number} id
 * @property {string} name
 * @property {string} real_name
 * @property {string} game
 * @property {string} standing
 * @property {import("./dom.js").Progress | null} progress
 * @property {number | null} party
 * @property {number} wins
 * @property {number} played
 * @property {boolean} connected
 * @property {number | null} idle_minutes
 * @property {boolean} muted
 * @property {boolean} kicked
 */

let watched = 0;

/** Watching is a screen of its own, so it takes a second connection. */
const watchLink = new Link({
  path: () => "/host/ws",
  opened: () => {},
  received: (frame) => {
    if (frame.screen === "host") {
      watchLink.ask(JSON.stringify({ do: "watch", player: watched }), showWatched);
    } else append(element("watch"), draw(frame.lines));
  },
  lost: () => {},
});

/** @param {Frame} frame */
function showWatched(frame) {
  element("watch").replaceChildren(draw(frame.lines));
  element("watch").scrollTo(0, element("watch").scrollHeight);
}

/** @param {Player} player */
function watch({ id, name, real_name }) {
  watched = id;
  write("watched", `Watching ${real_name || name}`);
  element("watching").hidden = false;
  element("watching").scrollIntoView({ block: "nearest" });
  element("watch").replaceChildren();
  watchLink.open();
}

export const showRoster = liveList(
  element("roster"),
  (/** @type {Player} */ player) => String(player.id),
  (player) => {
    const { id } = player;
    const [first, second] = [
      make("span", { className: "strong" }),
      make("span", { className: "dim" }),
    ];
    const [game, progress, wins, status] = [1, 2, 3, 4].map(() => make("td"));
    const called = () => player.real_name || player.name;
    const mute = button("mute", () => run({ do: "mute", player: id, on: !player.muted }));
    const rename = () =>
      showDialog(`A new name for ${called()}:`, {
        label: "Rename",
        answer: called(),
        order: (name) => ({ do: "rename", player: id, name }),
      });
    const kick = () =>
      showDialog(`Kick ${called()}? Their resume code will stop working.`, {
        label: "Kick",
        order: () => ({ do: "kick", player: id }),
      });
    const recode = () => {
      const order = { do: "recode", player: id };
      if (!player.connected) return runInDialog(order);
      showDialog(`A new code for ${called()}? Whoever is connected as them is disconnected.`, {
        label: "Make a new code",
        order: () => order,
        staysOnScreen: true,
      });
    };
    const readmit = button("new code", recode, "readmit");
    const actions = make(
      "td",
      {},
      button("watch", () => watch(player)),
      mute,
      button("rename", rename),
      readmit,
      button("kick", kick, "danger"),
    );
    progress.className = "progress";
    const row = make(
      "tr",
      {},
      make("td", {}, first, " ", second),
      game,
      progress,
      wins,
      status,
      actions,
    );
    /** @param {Player} now */
    const update = (now) => {
      player = now;
      write(first, called());
      write(second, now.real_name ? now.name : "");
      write(game, now.party === null ? now.game : `party ${now.party}`);
      write(progress, now.standing);
      progress.style.setProperty("--done", `${now.progress ? fraction(now.progress) * 100 : 0}%`);
      write(wins, `${now.wins}/${now.played}`);
      const isIdle = now.idle_minutes !== null;
      const presence = isIdle ? `idle ${now.idle_minutes} min` : "active";
      const absence = now.kicked ? "kicked" : "disconnected";
      row.classList.toggle("kicked", now.kicked);
      write(readmit, now.kicked ? "let back" : "new code");
      write(status, (now.connected ? presence : absence) + (now.muted ? ", muted" : ""));
      status.className = now.connected ? (isIdle ? "item" : "good") : "bad";
      write(mute, now.muted ? "unmute" : "mute");
    };
    return [row, update];
  },
);

control("unwatch").onclick = () => {
  watchLink.close();
  element("watching").hidden = true;
};
