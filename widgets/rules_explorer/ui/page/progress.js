// How far the visitor is, from the store alone, since the static site's start page has no kernel.

import { define, element } from "./elements.js";
import { store } from "./store.js";

// In the site a notebook is named in the address; elsewhere it is a file beside this one.
function addressOf(notebook, query, { top, site }) {
  if (site || new URLSearchParams(location.search).has("path")) {
    return `${site ?? ""}?path=${encodeURIComponent(notebook)}${query ? `&${query}` : ""}`;
  }
  return top + notebook.split("/").map(encodeURIComponent).join("/") + (query ? `?${query}` : "");
}

define("progress", (list, signal) => {
  const { heading, onward, more } = list.dataset;
  const SHOWN = 3;
  function show() {
    list.replaceChildren();
    const begun = store.under("progress/").reverse();
    if (begun.length) element(list, "h2", {}, heading);
    let place = element(list, "ul");
    begun.forEach(([notebook, entry], number) => {
      const { share, query } = entry;
      const [title, told] = entry.words?.[list.dataset.language] ?? [entry.title, entry.told];
      if (number === SHOWN) {
        const folded = element(list, "details");
        element(folded, "summary", {}, more);
        place = element(folded, "ul");
      }
      const item = element(place, "li");
      const words = element(item, "div", { dir: "auto" });
      element(words, "b", {}, title);
      element(words, "span", {}, told);
      if (share !== null) element(words, "progress", { value: share, "aria-hidden": true });
      const href = addressOf(notebook, query, list.dataset);
      element(item, "a", { href, "aria-label": `${onward}: ${title}` }, onward);
    });
  }
  store.follow(show, signal);
  show();
});

export default function startWithNoKernel() {
  store.open("");
}
