// Gives a long page its contents, and shows a lesson one part at a time. See ways.py.

import { element, goToHeading } from "./elements.js";

// The part in view is named in the address, so Back, a reload and a link all lead to it.
export function arrange(page, words) {
  const bar = page.querySelector(".rx-ways");
  if (!bar) return;
  (bar.closest("[cell-index]") ?? bar.closest(".jp-Cell")).classList.add("rx-top");
  const inParts = bar.matches(".rx-parts");
  const parts = [{ id: "", title: words.first, cells: [] }];
  for (const cell of [...page.querySelectorAll(".jp-Cell")].slice(1)) {
    for (const heading of cell.querySelectorAll(".jp-RenderedMarkdown h2")) {
      const id = decodeURIComponent(heading.id || heading.dataset.jupyterId);
      parts.push({ id, heading, title: heading.textContent.replace("¶", ""), cells: [] });
    }
    parts.at(-1).cells.push(cell);
  }
  if (!inParts) parts.shift();
  if (parts.length < 3) return;

  const menu = element(bar, "details");
  element(menu, "summary", {}, words.contents);
  const list = element(menu, "ol");
  const href = (part) => `#${encodeURIComponent(part.id)}`;
  for (const part of parts) part.link = element(element(list, "li"), "a", { href: href(part) }, part.title);
  addEventListener("click", ({ target }) => { menu.open &&= Boolean(target.closest("summary")); });
  addEventListener("keydown", ({ key }) => { menu.open &&= key !== "Escape"; });
  for (const [number, part] of (inParts ? parts.slice(1) : []).entries()) {
    const link = { class: "rx-onward", href: href(part), dir: bar.dir };
    element(parts[number].cells.at(-1), "a", link, `${words.next}: ${part.title}`);
  }

  function turn(event) {
    const named = parts.find((part) => href(part) === location.hash);
    const shown = named ?? parts[0];
    for (const part of inParts ? parts : []) {
      for (const cell of part.cells) cell.classList.toggle("rx-away", part !== shown);
      part.link.ariaCurrent = part === shown ? "true" : null;
    }
    if (!event && !named) return;
    goToHeading(shown.heading ?? page.querySelector("h1"), inParts ? "end" : "start");
  }
  addEventListener("hashchange", turn);
  turn();
  if (location.hash) setTimeout(turn); // the app's page is hidden until just after this
}
