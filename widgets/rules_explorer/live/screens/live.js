// What the teacher's steering does to a page: see student.py.

import { define, element } from "../../ui/page/elements.js";

define("reload", () => location.reload());

define("clock", (clock, signal) => {
  const shown = element(document.querySelector("nav.rx-ways"), "time", { role: "timer" }, clock.textContent);
  signal.addEventListener("abort", () => shown.remove());
});

const cover = document.createElement("dialog"); // modal, so that the page behind it is inert
cover.className = "rx-paused";
cover.dir = "auto";
cover.addEventListener("cancel", (event) => event.preventDefault());
cover.addEventListener("close", () => cover.textContent && cover.showModal());

function hold(open, words) {
  document.querySelector(".rx-held-back")?.remove();
  const links = [...document.querySelectorAll(".rx-ways details li")];
  links.forEach((link, number) => { link.hidden = open && number >= open; });
  let part = 0;
  const blocks = ".jp-RenderedMarkdown > :not(div[dir]), .jp-RenderedMarkdown > div[dir] > *, .jp-CodeCell";
  for (const block of document.querySelectorAll(blocks)) {
    part += block.matches("h2");
    block.classList.toggle("rx-away", open > 0 && part > open);
  }
  if (open && part > open) {
    const end = document.querySelector("#rendered_cells > div");
    element(end, "p", { class: "rx-held-back", role: "status", dir: "auto" }, words);
  }
}

define("steering", ({ dataset }) => {
  hold(Number(dataset.held), dataset.wait);
  document.body.append(cover);
  cover.textContent = dataset.paused;
  cover.close();
  if (dataset.paused) cover.showModal();
});
