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
 * @typedef {{name: string, progress: import("./dom.js").Progress | null, outcome: string | null}} Member
 * @typedef {{id: number, title: string, is_waiting: boolean, members: Member[]}} Party
 *
 * @typedef {object} Board
 * @property {string} web
 * @property {string} telnet
 * @property {string | null} ssh
 * @property {string | null} join_code
 * @property {boolean} paused
 * @property {boolean} locked
 * @property {number} present
 * @property {string[]} names
 * @property {{title: string, live: boolean, count: number, racers: Racer[]} | null} race
 * @property {Party[]} parties
 * @property {number} party_count
 * @property {[name: string, points: number][]} points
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
      moveMarker(track, racer.progress, "finished");
    };
    return [lane, update];
  },
);

const showParties = liveList(
  element("parties"),
  (/** @type {Party} */ party) => String(party.id),
  () => {
    const [heading, members] = [make("h3"), make("ul")];
    const showMembers = liveList(members, (/** @type {Member} */ { name }) => name, lane);
    /** @param {Party} party */
    const update = (party) => {
      write(heading, `${party.id}: ${party.title}${party.is_waiting ? ", waiting" : ""}`);
      showMembers(party.members);
    };
    return [make("li", {}, heading, members), update];
  },
);

/**
 * @param {Member} member
 * @returns {[HTMLElement, (member: Member) => void]}
 */
function lane({ name }) {
  const track = make("span", { className: "track", role: "img" }, make("i"));
  const row = make("li", {}, make("span", { className: "name" }, name), track);
  /** @param {Member} member */
  const update = ({ progress, outcome }) => {
    row.classList.toggle("finished", outcome === "won");
    row.classList.toggle("fallen", outcome === "lost");
    moveMarker(track, progress, outcome ?? "waiting");
    if (!progress && outcome !== "won") track.style.setProperty("--done", "0%");
  };
  return [row, update];
}

/**
 * @param {HTMLElement} track
 * @param {import("./dom.js").Progress | null} progress
 * @param {string} otherwise What to say without any progress.
 */
function moveMarker(track, progress, otherwise) {
  track.ariaLabel = progress?.label ?? otherwise;
  track.style.setProperty("--levels", String(progress?.levels ?? 1));
  track.style.setProperty("--done", `${progress ? fraction(progress) * 100 : 100}%`);
}

/** @param {Board} board */
function showJoining({ web, telnet, ssh, join_code }) {
  for (const [id, text] of Object.entries({ web, telnet, ssh: ssh ?? "" })) {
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
function showRace({ race, names, present, parties, party_count }) {
  // A live race goes first, then parties, then the last race's results.
  const hasParties = parties.length > 0 && !race?.live;
  document.body.classList.toggle("racing", race !== null && !hasParties);
  document.body.classList.toggle("partying", hasParties);
  showNames(names);
  if (hasParties) {
    const columns = Math.ceil(Math.sqrt(parties.length));
    const rows = Math.ceil(parties.length / columns);
    const lines = rows * (2 + Math.max(...parties.map((party) => party.members.length)));
    element("parties").style.setProperty("--columns", String(columns));
    element("parties").style.setProperty("--lines", String(lines));
    showParties(parties);
    return write("heading", `${party_count} ${party_count === 1 ? "party" : "parties"}`);
  }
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
  const more = race.count - racers.length;
  write("more", more > 0 ? `${more} more racers are not shown. ` : "");
}

/** @param {Board} board */
function showResults({ riders: { wins, played }, exact_percent, points }) {
  const leaders = points.map(([name, number]) => `${name} ${number}`).join(" · ");
  write("points", leaders ? `Points: ${leaders}` : "");
  const percent = played ? (wins / played) * 100 : 0;
  const scale = 100 / Math.max(30, percent);
  const tally = played ? `${wins} won of ${played} finished` : "none finished yet";
  write("class-label", `Riders alone, outside races: ${tally}`);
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
