// Each move's futures as a square of cells, and the clock that drives the work on them.
// The cells are too small to be buttons, so each square is one slider through its futures.

import { define, element, listen } from "./elements.js";

const SIDE = 10;
const ONWARD = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -SIDE, ArrowDown: SIDE };

define("futures", (el, signal, line) => {
  let timer;
  el.replaceChildren();
  const squares = [0, 1].map((pile) => {
    const square = element(el, "div", { role: "slider", tabindex: 0, "aria-valuemin": 1 });
    function choose(place, open = false) {
      const { cells } = line.get("piles")[pile];
      const cell = cells[Math.max(0, Math.min(place, cells.length - 1))];
      if (cell) line.send({ pile, number: cell[0], open });
    }
    square.addEventListener("click", ({ clientX, clientY }) => {
      const { left, top, width, height } = square.getBoundingClientRect();
      const along = (share) => Math.max(0, Math.min(SIDE - 1, Math.floor(share * SIDE)));
      choose(SIDE * along((clientY - top) / height) + along((clientX - left) / width));
    });
    square.addEventListener("keydown", (event) => {
      const here = Number(square.getAttribute("aria-valuenow")) - 1;
      const isChosen = line.get("piles")[pile].chosen !== null;
      const place = { Home: 0, End: SIDE * SIDE, Enter: here }[event.key] ??
        here + ONWARD[event.key] * Number(isChosen);
      if (Number.isNaN(place)) return;
      event.preventDefault();
      event.stopPropagation();
      choose(place, event.key === "Enter");
    });
    return square;
  });

  function draw() {
    squares.forEach((square, number) => {
      const pile = line.get("piles")[number];
      square.hidden = !pile;
      if (!pile) return;
      const seen = new Set([...square.children].map((cell) => cell.dataset.number));
      square.replaceChildren();
      for (const [future, ending, size] of pile.cells) {
        const cell = element(square, "i", {
          class: `rx-end-${ending}`, style: `--size:${size}`, "data-number": future,
        });
        cell.classList.toggle("rx-new", !seen.has(String(future)));
        cell.classList.toggle("rx-on", future === pile.chosen);
      }
      const place = pile.cells.findIndex(([future]) => future === pile.chosen);
      square.setAttribute("aria-label", pile.label);
      square.setAttribute("aria-valuemax", Math.max(1, pile.cells.length));
      square.setAttribute("aria-valuenow", Math.max(0, place) + 1);
      square.setAttribute("aria-valuetext", pile.told || pile.label);
    });
  }

  function setAlarm() {
    clearTimeout(timer);
    const number = line.get("alarm");
    if (number) timer = setTimeout(() => line.send({ tick: number }), 20);
  }

  function comeIntoView() {
    // Beside the board there is room for both. Under it, the futures matter more.
    const panel = el.closest(".rx-futures"), frame = el.closest(".rx-frame");
    const isBeside = getComputedStyle(frame.firstChild).display === "grid";
    (isBeside ? frame : frame.querySelector(".rx-actions") ?? panel).scrollIntoView({ block: "start" });
    if (!panel.contains(document.activeElement)) squares[0].focus({ preventScroll: true });
  }

  listen(line, "change:piles", draw, signal);
  listen(line, "change:alarm", setAlarm, signal);
  listen(line, "msg:custom", () => setTimeout(comeIntoView, 100), signal); // once it is laid out
  signal.addEventListener("abort", () => clearTimeout(timer));
  draw();
  setAlarm();
  comeIntoView();
});

// A board that takes the place of another starts at the top of the window, with the keyboard in it.
define("to-top", (el) => {
  const panel = el.closest(".rx");
  setTimeout(() => {
    panel.scrollIntoView({ block: "start" });
    panel.querySelector(".rx-play")?.focus({ preventScroll: true });
  }, 300); // once its board is drawn
});
