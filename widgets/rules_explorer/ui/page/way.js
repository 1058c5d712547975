// A button that follows one of the bar's links, which every host knows how to open.

import { define, element } from "./elements.js";

define("way", (el) => {
  const page = el.closest(".jp-Notebook") ?? document.body;
  const link = page.querySelector(`.rx-ways a[href*="${el.dataset.to}"]`);
  el.replaceChildren();
  if (!link) return; // somebody's own notebook has no bar
  const button = element(el, "button", { type: "button", class: "jupyter-button rx-primary" }, el.dataset.label);
  button.onclick = () => link.click();
});
