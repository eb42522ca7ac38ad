// The projector's board: how to join, the race, and the class's luck against the exact figure.

import { find, fraction, liveList, make, write } from "./dom.js";

/**
 * @typedef {object} Racer
 * @property {string} name
 * @property {number | null} place
 * @property {number} attempts
 * @property {number} moves
 * @property {import("./dom.js").Progress | null} progress
 * @property {boolean} fallen
 *
 * @typedef {object} Board
 * @property {string} web
 * @property {string} telnet
 * @property {string | null} join_code
 * @property {boolean} paused
 * @property {boolean} locked
 * @property {number} present
 * @property {string[]} names
 * @property {{title: string, live: boolean, racers: Racer[]} | null} race
 * @property {{wins: number, played: number}} riders
 * @property {number} exact_percent
 */

const REFRESH_MS = 500;
const PATIENCE_MS = 5000;
const MOST_IN_ONE_COLUMN = 12;
/** More could not be read from the back of a room. */
const MOST_RACERS = 50;
const WIDEST_NAME = 17;

/** @param {string} id */
const element = (id) => find(id, HTMLElement);

const showNames = liveList(element("names"), String, (/** @type {string} */ name) => [
  make("li", {}, name),
]);

const showRacers = liveList(
  element("racers"),
  (/** @type {Racer} */ racer) => racer.name,
  ({ name }) => {
    const [place, tally] = ["place", "tally"].map((className) => make("span", { className }));
    const track = make("span", { className: "track", role: "img" }, make("i"));
    const lane = make("li", {}, place, make("span", { className: "name" }, name), track, tally);
    /** @param {Racer} racer */
    const update = (racer) => {
      lane.classList.toggle("finished", racer.place !== null);
      lane.classList.toggle("fallen", racer.fallen);
      write(place, String(racer.place ?? ""));
      write(tally, `${racer.attempts}/${racer.moves}`);
      const { progress } = racer;
      track.ariaLabel = progress?.label ?? "finished";
      track.style.setProperty("--levels", String(progress?.levels ?? 1));
      track.style.setProperty("--done", `${progress ? fraction(progress) * 100 : 100}%`);
    };
    return [lane, update];
  },
);

/** @param {Board} board */
function showJoining({ web, telnet, join_code }) {
  for (const [id, text] of Object.entries({ web, telnet })) {
    write(id, text);
    element(id).style.setProperty("--columns", String(text.length));
  }
  write("code", join_code ?? "");
  element("joining").hidden = !join_code;
  // The image's address changes with its contents, which makes the browser fetch it again.
  const query = new URLSearchParams(location.search);
  query.set("of", `${web} ${join_code}`);
  const image = find("qr", HTMLImageElement);
  if (!image.src.endsWith(String(query))) image.src = `/board/qr.svg?${query}`;
}

/** @param {Board} board */
function showRace({ race, names, present }) {
  document.body.classList.toggle("racing", race !== null);
  showNames(names);
  if (!race) return write("heading", `${present} ${present === 1 ? "player" : "players"} here`);
  const racers = race.racers.slice(0, MOST_RACERS);
  const isFew = racers.length <= MOST_IN_ONE_COLUMN;
  const nameWidth = Math.min(WIDEST_NAME, Math.max(2, ...racers.map(({ name }) => name.length)));
  const list = element("racers");
  list.classList.toggle("few", isFew);
  list.style.setProperty("--rows", String(Math.ceil(Math.max(1, racers.length) / (isFew ? 1 : 2))));
  list.style.setProperty("--name-width", `${nameWidth}ch`);
  showRacers(racers);
  write("heading", `${race.live ? "Race" : "Results"}: ${race.title}`);
}

/** @param {Board} board */
function showResults({ riders: { wins, played }, exact_percent }) {
  const percent = played ? (wins / played) * 100 : 0;
  const scale = 100 / Math.max(30, percent);
  write("class-label", `Riders, this class: ${wins} won of ${played}`);
  write("class-rate", played ? `${percent.toFixed(2)}%` : "–");
  write("exact-rate", `${exact_percent}%`);
  element("class-bar").style.setProperty("--done", `${percent * scale}%`);
  element("exact-bar").style.setProperty("--done", `${exact_percent * scale}%`);
}

/**
 * @param {string} text
 * @param {string} style
 */
function showNote(text, style) {
  write("note", text);
  element("note").className = style;
}

/** @returns {Promise<void>} */
async function refresh() {
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(`/board/state${location.search}`, { signal });
    if (response.status === 403)
      return showNote("Open the board again from the host's page", "bad");
    /** @type {Board} */
    const board = await response.json();
    showJoining(board);
    showRace(board);
    showResults(board);
    if (board.paused) showNote("PAUSED", "bad");
    else if (board.race?.live) showNote("Type race to join", "good");
    else showNote(board.locked ? "Joining is locked" : "", "bad");
  } catch {
    showNote("Reconnecting…", "bad");
  }
  setTimeout(refresh, REFRESH_MS);
}

// The key must not stay in the address bar, where the projector would show it.
if (new URLSearchParams(location.search).has("key")) history.replaceState(null, "", "/board");
refresh();
