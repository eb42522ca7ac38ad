// Sending the host's orders, and showing what they answer.

import { ask, closeAll } from "./dialog.js";
import { element, showLink, write } from "./dom.js";
import { Link } from "./link.js";

/** @import { Reply, Reports } from "./protocol.js" */

/**
 * One of the orders of `session/screens/host/order.rs`. It names people by id, never by name.
 * @typedef {{do: string, [field: string]: unknown}} Order
 */

const MESSAGE_MS = 8000;
const NO_LINK = "There is no connection, so that may not have been done. Check, and try again.";

/** Fires "change" whenever the class may have changed. */
export const room = new EventTarget();

let messageTimer = 0;

/** The address's fragment holds the class, so that a reload or a reconnection stays with it. */
export function path() {
  const shown = /^#(\d{1,15})$/.exec(location.hash);
  return `host/ws?tab=0${shown ? `&class=${shown[1]}` : ""}`;
}

export const link = new Link({
  path,
  received: (frame) => {
    showLink("up", "Connected");
    if (frame.type !== "view") room.dispatchEvent(new Event("change"));
  },
  slowed: (isSlow) => showLink(isSlow ? "slow" : "up", isSlow ? "Waiting…" : "Connected"),
  lost: () => {
    showLink("down", "Reconnecting…");
    checkKey();
  },
});

/**
 * @template {keyof Reports} Name
 * @param {Name} name
 * @param {Record<string, unknown>} fields
 * @returns {Promise<Reply<Reports[Name]> | null>} `null` unless it was answered and allowed.
 */
export async function report(name, fields = {}) {
  const reply = await send({ do: name, ...fields });
  return reply?.ok ? /** @type {Reply<Reports[Name]>} */ (reply) : null;
}

/**
 * Sends orders one after another. One that is refused does not stop the rest.
 * @param {Order[]} orders
 * @param {string} done What to say if all of them were.
 * @returns {Promise<string | null>} What went wrong, which is also shown.
 */
export async function run(orders, done) {
  const failures = [];
  for (const order of orders) {
    const reply = await send(order);
    if (!reply?.ok) failures.push(reply?.text.replace(/\n/g, " ") ?? NO_LINK);
  }
  const share = orders.length > 1 ? `${failures.length} of ${orders.length} failed. ` : "";
  const trouble = failures.length > 0 ? share + failures[0] : null;
  say(trouble ?? done, trouble ? "bad" : "good");
  return trouble;
}

/**
 * Says what came of something that may have changed the class.
 * @param {string} words
 * @param {"good" | "bad"} look
 */
export function say(words, look) {
  element("said").className = look;
  write("said", words);
  clearTimeout(messageTimer);
  messageTimer = setTimeout(() => write("said", ""), MESSAGE_MS);
  room.dispatchEvent(new Event("change"));
}

/**
 * Asks first, for what cannot be undone.
 * @param {string} title
 * @param {string} warning
 * @param {string} label
 * @param {Order[]} orders
 * @param {string} done
 */
export function confirm(title, warning, label, orders, done) {
  ask({ title, body: [warning], choices: [{ label, chosen: () => run(orders, done) }] });
}

/**
 * @param {Order} order
 * @returns {Promise<Reply<unknown> | null>}
 */
export function send(order) {
  return link.ask(JSON.stringify(order));
}

/** A browser does not say why a WebSocket was refused, but it does for a page. */
async function checkKey() {
  const response = await fetch("host", { method: "HEAD" }).catch(() => null);
  if (response?.status !== 403) return;
  link.close();
  showLink("down", "Locked out");
  closeAll();
  const body = ["This server has another host key now. Open the Host page link that it printed."];
  ask({ title: "This page no longer opens the server", body, cancel: null });
}
