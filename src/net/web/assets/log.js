// Drawing the server's styled text.

import { make } from "./dom.js";

/**
 * @typedef {{spans: [style: string, text: string][], indent: number}} Prose
 * @typedef {{rows: Prose[], spoken: string}} Picture
 * @typedef {Prose | Picture} Line
 */

const MOST_ENTRIES = 200;

/**
 * @param {Line[]} lines
 * @returns {HTMLElement}
 */
export function draw(lines) {
  return make("div", {}, ...lines.map((line) => ("rows" in line ? picture(line) : prose(line))));
}

/**
 * Adds to a log, which follows along unless the reader has scrolled back.
 * @param {HTMLElement} log
 * @param {HTMLElement} entry
 */
export function append(log, entry) {
  const isFollowing = log.scrollHeight - log.scrollTop - log.clientHeight < 80;
  log.append(entry);
  while (log.children.length > MOST_ENTRIES) log.firstElementChild?.remove();
  if (isFollowing) log.scrollTop = log.scrollHeight;
}

/**
 * @param {Prose} line
 * @returns {HTMLElement}
 */
function prose({ spans, indent }) {
  const pieces = spans.map(([className, text]) => make("span", { className }, text));
  const line = make("div", { className: "line" }, ...pieces);
  line.style.setProperty("--indent", String(indent));
  return line;
}

/**
 * A screen reader gets the sentences, and never the drawing.
 * @param {Picture} picture
 * @returns {HTMLElement}
 */
function picture({ rows, spoken }) {
  const drawing = make("div", { className: "picture", ariaHidden: "true" }, ...rows.map(prose));
  const widths = [...drawing.children].map((row) => row.textContent.length);
  drawing.style.setProperty("--columns", String(Math.max(...widths)));
  return make("div", { className: "figure" }, drawing, make("p", { className: "unseen" }, spoken));
}
