// The host's panel of classes and their results.

import { button, control, element, liveList, make, set, write } from "./dom.js";
import { confirm, report } from "./host-orders.js";

/** @import { ClassSummary, Room } from "./protocol.js" */

const SWITCHING = "Everyone in the open class is disconnected. Its results are kept.";

const showClasses = liveList(
  element("class-list"),
  (/** @type {ClassSummary} */ { id, open, erasing }) => `${id} ${open} ${erasing}`,
  ({ id, started, open, erasing }) => {
    if (erasing) return [make("li", "", `Class ${id}, being erased`)];
    const size = make("p", "dim");
    const erase = () => {
      const thrown = open ? " It is open, so everyone in it is disconnected." : "";
      const warning = `It has ${size.textContent}.${thrown} Download its CSV first if you want the results.`;
      const orders = [{ do: "erase", class: id, confirmed: true }];
      confirm(`Erase class ${id} for good?`, warning, "Erase for good", orders, "It is erased.");
    };
    const reopen = () =>
      confirm(
        `Reopen class ${id}?`,
        SWITCHING,
        "Reopen",
        [{ do: "reopen", class: id }],
        "It is open.",
      );
    /** @param {HTMLElement} action */
    const named = (action) => set(action, { "aria-label": `${action.textContent}, class ${id}` });
    const csv = set(make("a", "", "CSV"), { href: `/host/results.csv?class=${id}`, download: "" });
    const actions = [
      csv,
      ...(open ? [] : [button("reopen", reopen)]),
      button("erase", erase, "danger"),
    ];
    const title = make("h3", "", `Class ${id}, ${open ? "open now" : started.slice(0, 16)}`);
    const row = make("li", "", title, size, make("div", "bar", ...actions.map(named)));
    return [row, (now) => write(size, now.size)];
  },
);

/** @param {Room} room */
export async function refreshClasses(room) {
  const orders = [{ do: "new_class", closing: room.class }];
  control("newclass").onclick = () =>
    confirm("Start a new class?", SWITCHING, "Start a new class", orders, "The new class is open.");
  const reply = await report("classes");
  if (reply) showClasses(reply.state.classes.reverse());
}
