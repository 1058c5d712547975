// What a button brings about, such as a form's mistake, can be far from it. Bring that into view.

import { define } from "./elements.js";

define("in-view", (el) => {
  const { top, bottom } = el.getBoundingClientRect();
  // What it belongs to is just above or below, and needs room too.
  if (top < innerHeight / 4 || bottom > innerHeight * 0.6) el.scrollIntoView({ block: "center" });
});

let lastUsed = null;
for (const type of ["pointerdown", "keydown"]) {
  addEventListener(type, ({ target }) => {
    lastUsed = /** @type {Element} */ (target).closest?.(".rx");
  }, true);
}
for (const type of ["wheel", "touchmove"]) addEventListener(type, () => { lastUsed = null; }, { passive: true });

// Scrolls as little as it takes to show what holds it, and only for a reader who has just asked.
define("wanted", (el) => {
  if (lastUsed?.contains(el)) el.parentElement.scrollIntoView({ block: "nearest" });
});
