// What a button brings about, such as a form's mistake, can be far from it. Bring that into view.

import { define } from "./elements.js";

define("in-view", (el) => {
  const { top, bottom } = el.getBoundingClientRect();
  // What it belongs to is just above or below, and needs room too.
  if (top < innerHeight / 4 || bottom > innerHeight * 0.6) el.scrollIntoView({ block: "center" });
});
