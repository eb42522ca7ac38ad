// Building the page. Text only ever goes in as text nodes, so markup in a name stays text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * Changes the text only if it differs, so that a screen reader does not repeat it.
 * @param {HTMLElement | string} target An element, or its id.
 * @param {string} text
 */
export function write(target, text) {
  const element = typeof target === "string" ? find(target, HTMLElement) : target;
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {boolean} isUp
 * @param {string} text
 */
export function showLink(isUp, text) {
  find("link", HTMLElement).dataset.state = isUp ? "up" : "down";
  write("link", text);
}

/**
 * Makes a function that shows a list in `parent`. An item keeps its element from one call to the
 * next, so focus, clicks and animations survive a refresh.
 * @template Item
 * @param {HTMLElement} parent
 * @param {(item: Item) => string} keyOf
 * @param {(item: Item) => [HTMLElement, ((item: Item) => void)?]} create The element and its updater.
 * @returns {(items: Item[]) => void}
 */
export function liveList(parent, keyOf, create) {
  /** @type {Map<string, ReturnType<typeof create>>} */
  let shown = new Map();
  return (items) => {
    const before = shown;
    const keys = new Set(items.map(keyOf));
    for (const [key, [element]] of before) if (!keys.has(key)) element.remove();
    shown = new Map();
    items.forEach((item, index) => {
      const entry = before.get(keyOf(item)) ?? create(item);
      const [element, update] = entry;
      shown.set(keyOf(item), entry);
      update?.(item);
      const occupant = parent.children[index] ?? null;
      if (occupant !== element) parent.insertBefore(element, occupant);
    });
  };
}

/**
 * How far along someone is, from 0 to 1, with the floors laid end to end.
 * @param {Progress} progress
 * @returns {number}
 */
export function fraction({ step, steps, level, levels }) {
  return (level - 1 + (step - 0.5) / steps) / levels;
}

/** @typedef {{label: string, step: number, steps: number, level: number, levels: number}} Progress */
