// The contents of a lesson that stands on one panel. See whole.py.

import { define, element, goToHeading } from "./elements.js";

define("contents", (holder, signal) => {
  const [fold, list] = ["details", "ol"].map((it) => holder.querySelector(it));
  fold.addEventListener("toggle", () => {
    list.replaceChildren();
    for (const heading of holder.closest(".rx-whole").querySelectorAll(".rx-prose h2")) {
      element(element(list, "li"), "button", {}, heading.textContent).onclick = () => {
        fold.open = false;
        goToHeading(heading, "start");
      };
    }
  }, { signal });
});
