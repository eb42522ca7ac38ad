// Sending the host's orders, and showing what they answer.

import { find, make, showLink, write } from "./dom.js";
import { Link } from "./link.js";
import { draw } from "./log.js";

/**
 * One of the orders of `session/screens/host/order.rs`. It names people by id, never by name.
 * @typedef {{do: string, [field: string]: unknown}} Order
 * @typedef {import("./link.js").Frame} Frame
 */

const MESSAGE_MS = 6000;

/** @param {string} id */
export const element = (id) => find(id, HTMLElement);
/** @param {string} id */
export const control = (id) => find(id, HTMLButtonElement);

/** Fires "change" whenever the class may have changed. */
export const room = new EventTarget();

export const link = new Link({
  path: () => "/host/ws",
  opened: () => showLink(true, "Connected"),
  received: () => room.dispatchEvent(new Event("change")),
  lost: () => showLink(false, "Reconnecting…"),
});

let messageTimer = 0;

/**
 * @param {Order} order
 * @param {(frame: Frame) => void} answered
 */
export function ask(order, answered) {
  link.ask(JSON.stringify(order), answered);
}

/**
 * Sends an order, and shows its reply for a while.
 * @param {Order} order
 */
export function run(order) {
  if (!link.isOpen) return say("There is no connection, so that was not done.", false);
  ask(order, ({ ok, text }) => say(text, ok === true));
  room.dispatchEvent(new Event("change"));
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
 * @param {{label: string, order: (answer: string) => Order, answer?: string, staysOnScreen?: boolean}} [choice]
 */
export function showDialog(question, choice) {
  const dialog = find("dialog", HTMLDialogElement);
  const answer = find("answer", HTMLInputElement);
  element("question").replaceChildren(question);
  Object.assign(answer, { hidden: choice?.answer === undefined, value: choice?.answer ?? "" });
  Object.assign(control("yes"), { hidden: !choice, textContent: choice?.label });
  control("no").onclick = () => dialog.close();
  element("dialog-form").onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    if (choice) (choice.staysOnScreen ? runInDialog : run)(choice.order(answer.value));
  };
  dialog.showModal();
  // A stray Enter must not confirm what cannot be undone.
  if (answer.hidden) control("no").focus();
  else answer.select();
}

/** @param {Order} order One whose reply has to stay on screen. */
export function runInDialog(order) {
  ask(order, ({ lines }) => showDialog(draw(lines)));
}

/**
 * @param {string} label
 * @param {() => void} onclick
 * @param {string} className
 * @returns {HTMLButtonElement}
 */
export function button(label, onclick, className = "") {
  return make("button", { type: "button", className, onclick }, label);
}
