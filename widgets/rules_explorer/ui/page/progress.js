// How far the visitor is, from the store alone, since the static site's start page has no kernel.

import { define, element } from "./elements.js";
import { store } from "./store.js";

const DAY = 86_400_000; // milliseconds

// In the site a notebook is named in the address; elsewhere it is a file beside this one.
function addressOf(notebook, query, { top, site }) {
  if (site || new URLSearchParams(location.search).has("path")) {
    return `${site ?? ""}?path=${encodeURIComponent(notebook)}${query ? `&${query}` : ""}`;
  }
  return top + notebook.split("/").map(encodeURIComponent).join("/") + (query ? `?${query}` : "");
}

// A mistake that is due, or else today's puzzle in one of the games that were begun. See puzzle_shelf.py.
function showTodaysTask(list, begun) {
  const today = new Date().toISOString().slice(0, 10), pages = JSON.parse(list.dataset.games);
  const played = Object.keys(pages).filter((game) => begun.some(([notebook]) => RegExp(`(^|/)${game}[_.]`).test(notebook)));
  const due = played.find((game) => store.under(`puzzles/${game}/again/`).some(([, kept]) => kept.due <= today));
  const isDone = played.some((game) => store.under(`puzzles/${game}/day`).some(([, day]) => day === today));
  const game = due ?? (isDone ? undefined : played[Math.floor(Date.parse(today) / DAY) % played.length]);
  if (!game) return;
  const [notebook, title] = pages[game], task = due ? list.dataset.again : list.dataset.daily;
  element(list, "h2", {}, list.dataset.today);
  const item = element(element(list, "ul", { class: "rx-today" }), "li");
  const words = element(item, "div", { dir: "auto" });
  element(words, "b", {}, task);
  element(words, "span", {}, title);
  element(item, "a", { href: addressOf(notebook, "", list.dataset), "aria-label": `${list.dataset.go}: ${task}` }, list.dataset.go);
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
    showTodaysTask(list, begun);
  }
  store.follow(show, signal);
  show();
});

export default function startWithNoKernel() {
  store.open("");
}
