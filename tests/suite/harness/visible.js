// What a person can see. Every browser test asks this, and nothing else about the screen.

/** Why `words` in `element`, or all of it, cannot be seen. Null if they can. */
function whyUnseen(element, words) {
  if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true }))
    return "hidden";
  const range = words ? rangeOf(element, words) : null;
  if (words && !range) return `it reads: ${element.textContent.slice(-400)}`;
  const boxes = range ? [...range.getClientRects()] : [element.getBoundingClientRect()];
  const holder = range ? range.startContainer.parentElement : element;
  const drawn = boxes.filter((box) => box.width > 2 && box.height > 2);
  if (drawn.length === 0) return "it has no size";
  if (!range && isCut(element)) return "its own text is cut";
  for (const box of drawn) {
    // A line's box is a little taller than its letters.
    const slack = range || getComputedStyle(element).display === "inline" ? box.height / 5 : 1;
    const isIn = (outer) =>
      box.left >= outer.left - 1 &&
      box.right <= outer.right + 1 &&
      box.top >= outer.top - slack &&
      box.bottom <= outer.bottom + slack;
    if (!isIn({ left: 0, top: 0, right: innerWidth, bottom: innerHeight })) return "off the screen";
    for (let outer = range ? holder : holder.parentElement; outer; outer = outer.parentElement) {
      const clips = getComputedStyle(outer).overflow !== "visible";
      if (clips && !isIn(outer.getBoundingClientRect())) return `clipped by ${name(outer)}`;
      if (outer.matches("dialog")) break;
    }
    const top = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
    // What takes no pointer is found by what lies behind it.
    const isGhost = getComputedStyle(holder).pointerEvents === "none";
    const isOnTop =
      element.contains(top) || (isGhost && top?.closest("dialog") === element.closest("dialog"));
    if (!isOnTop) return `covered by ${name(top)}`;
  }
  return null;
}

function isCut(element) {
  const scrolls = /auto|scroll/.test(getComputedStyle(element).overflow);
  const hasText = [...element.childNodes].some((node) => node instanceof Text);
  return (
    !scrolls && hasText && element.scrollWidth > element.clientWidth + 1 && element.clientWidth > 0
  );
}

/** The last place where `words` stand. */
function rangeOf(element, words) {
  const start = element.textContent.lastIndexOf(words);
  if (start < 0) return null;
  const range = document.createRange();
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  let passed = 0;
  while (texts.nextNode()) {
    const node = texts.currentNode;
    const end = start + words.length;
    if (start >= passed && start < passed + node.length) range.setStart(node, start - passed);
    if (end > passed && end <= passed + node.length) range.setEnd(node, end - passed);
    passed += node.length;
  }
  return range;
}

function name(element) {
  return element ? `${element.localName}#${element.id}.${element.className}` : "nothing";
}

/** Why each element that matches cannot be seen, with its text. */
// biome-ignore lint/correctness/noUnusedVariables: the harness calls it
function look(selector, words) {
  return [...document.querySelectorAll(selector)].map((element) => {
    const why = whyUnseen(element, words);
    return why && `${name(element)} "${element.textContent.slice(0, 30)}": ${why}`;
  });
}
