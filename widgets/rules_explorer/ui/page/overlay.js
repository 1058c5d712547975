// Real buttons over a canvas that only paints, and the clock that paces playback.

import { define, element, listen } from "./elements.js";

const DRAG_STARTS_AFTER = 6; // pixels; a hand that moves less than this means a tap

function placeOf({ style }, board) {
  const [left, top, width, height] = ["left", "top", "width", "height"]
    .map((side, index) => parseFloat(style[side]) / 100 * (index % 2 ? board.height : board.width));
  return new DOMRect(board.left + left, board.top + top, width, height);
}

const holds = ({ left, top, right, bottom }, x, y) => left <= x && x <= right && top <= y && y <= bottom;

// Follow a pointer that went down on a button. The browser moves a copy of the button's part of the
// canvas, so a slow kernel cannot make it lag, and the kernel hears only of the lift and the drop.
// What is dragged is the button's own target, or a grip that lies within it.
function drag(down, button, dragged, layer, send) {
  const board = layer.getBoundingClientRect();
  const from = placeOf(dragged, board);
  const listening = new AbortController();
  const moved = (event) => [event.clientX - down.clientX, event.clientY - down.clientY];
  const shares = ([x, y]) => [x / board.width, y / board.height];
  let ghost = null;

  function follow(event) {
    if (!ghost && Math.hypot(...moved(event)) < DRAG_STARTS_AFTER) return;
    if (!ghost) {
      const canvas = layer.closest(".rx-stage").querySelector("canvas");
      const density = canvas.width / board.width;
      ghost = element(layer.parentElement, "canvas", {
        class: "rx-ghost", width: from.width * density, height: from.height * density,
      });
      Object.assign(ghost.style, dragged.style);
      ghost.getContext("2d").drawImage(
        canvas, (board.left - from.left) * density, (board.top - from.top) * density);
      button.classList.add("rx-lifted");
      send({ lift: dragged.id });
    }
    ghost.style.translate = moved(event).map((pixels) => `${pixels}px`).join(" ");
  }

  function letGo(event) {
    listening.abort();
    if (!ghost) return;
    const now = layer.getBoundingClientRect(); // the page may have scrolled
    const at = [event.clientX - now.left, event.clientY - now.top];
    const cancelled = event.type === "pointercancel";
    send({
      drop: dragged.id,
      at: cancelled ? [-1, -1] : [at[0] / now.width, at[1] / now.height],
      by: cancelled ? [0, 0] : shares(moved(event)),
    });
    ghost.remove();
    setTimeout(() => button.classList.remove("rx-lifted")); // after the click that may follow
  }

  for (const [type, handle] of [["move", follow], ["up", letGo], ["cancel", letGo]]) {
    addEventListener(`pointer${type}`, (event) => {
      if (event.pointerId === down.pointerId) handle(event);
    }, { signal: listening.signal });
  }
}

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const WHOLE = new DOMRect(0, 0, 1, 1);
const MOST_ANNOUNCEMENTS = 20;
const RESIZING_PAUSE = 120; // milliseconds

// The nearest button in a direction, preferring one that is in line.
function neighbour(button, [right, down]) {
  const centre = (of) => [of.offsetLeft + of.offsetWidth / 2, of.offsetTop + of.offsetHeight / 2];
  const [x, y] = centre(button);
  let best = button, least = Infinity;
  for (const other of button.parentElement.children) {
    const [dx, dy] = [centre(other)[0] - x, centre(other)[1] - y];
    const along = dx * right + dy * down, aside = Math.abs(dx * down + dy * right);
    const ahead = along > (right ? button.offsetWidth : button.offsetHeight) / 4;
    if (ahead && along + 3 * aside < least) [best, least] = [other, along + 3 * aside];
  }
  return best;
}

define("overlay", (el, signal, model) => {
  el.replaceChildren();
  const layer = element(el, "div", { class: "rx-layer", role: "group", tabindex: "-1" });
  const position = element(el, "div", { class: "rx-unseen rx-position" });
  const announcer = element(el, "div", { class: "rx-unseen", role: "log" });
  const buttons = new Map();
  let lastPressed = null;
  let timer = null;

  layer.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !event.target.target) return;
    const next = event.key in ARROWS ? neighbour(event.target, ARROWS[event.key]) :
      { Home: layer.firstChild, End: layer.lastChild }[event.key];
    if (!next) return;
    event.preventDefault();
    next.focus();
  });

  // Each is added to a log, so that a screen reader finishes one event before it reads the next.
  // The log is emptied when the device changes hands, since it may hold the last player's secrets.
  let listener = model.get("listener");
  function announce() {
    if (listener !== model.get("listener")) announcer.replaceChildren();
    listener = model.get("listener");
    element(announcer, "p", {}).textContent = model.get("announcement");
    if (announcer.children.length > MOST_ANNOUNCEMENTS) announcer.firstChild.remove();
  }

  function addButton(id) {
    const button = element(layer, "button", { type: "button", "data-target": id });
    button.addEventListener("pointerdown", (event) => {
      const { stamp, grips } = model.get("board"), board = layer.getBoundingClientRect();
      const dragged = button.target.drags ? button.target :
        grips.filter((grip) => holds(placeOf(grip, board), event.clientX, event.clientY)).pop();
      if (!dragged || !event.isPrimary || event.button !== 0) return;
      drag(event, button, dragged, layer, (message) => model.send({ ...message, stamp }));
    });
    button.addEventListener("click", (event) => {
      if (button.classList.contains("rx-lifted")) return;
      // The second half of a double click is not meant as a second move.
      if (event.detail > 1 && button.target.isMove) return;
      lastPressed = id;
      model.send({ press: id, stamp: model.get("board").stamp });
    });
    buttons.set(id, button);
    return button;
  }

  function showBoard() {
    const { targets, grips, name, description, width } = model.get("board");
    const hadFocus = layer.contains(document.activeElement);
    const ids = new Set(targets.map((target) => target.id));
    for (const [id, button] of buttons) {
      if (ids.has(id)) continue;
      if (button === document.activeElement) layer.focus({ preventScroll: true });
      button.remove();
      buttons.delete(id);
    }
    const middles = grips.map((grip) => placeOf(grip, WHOLE))
      .map(({ x, y, width, height }) => [x + width / 2, y + height / 2]);
    targets.forEach((target, index) => {
      const button = buttons.get(target.id) ?? addButton(target.id);
      if (layer.children[index] !== button) layer.insertBefore(button, layer.children[index]);
      button.target = target;
      const hasGrip = middles.some(([x, y]) => holds(placeOf(target, WHOLE), x, y));
      button.classList.toggle("rx-drags", target.drags || hasGrip);
      button.classList.toggle("rx-likely", target.primary);
      button.setAttribute("aria-label", target.label);
      Object.assign(button.style, target.style);
    });
    if (hadFocus && !document.activeElement.target) {
      const next = buttons.get(lastPressed) ??
        buttons.get((targets.find((target) => target.primary) ?? targets[0])?.id);
      (next ?? layer).focus({ preventScroll: true });
    }
    layer.setAttribute("aria-label", name);
    layer.dataset.width = width;
    position.textContent = description;
  }

  function setAlarm() {
    clearTimeout(timer);
    const [number, milliseconds] = model.get("alarm");
    if (number) timer = setTimeout(() => model.send({ tick: number }), milliseconds);
  }

  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  calm.onchange = () => model.send({ calm: calm.matches });
  if (calm.matches !== model.get("board").calm) calm.onchange();

  // The kernel draws for the room that the style sheet gives, and paints for this screen's pixels.
  const room = element(el, "div", { class: "rx-room" });
  let reported = "", settling = null;
  function report() {
    const { width, height } = room.getBoundingClientRect();
    const message = { room: [width, height], density: devicePixelRatio };
    if (!width || reported === JSON.stringify(message)) return; // a hidden board can wait
    reported = JSON.stringify(message);
    model.send(message);
  }
  function reportSoon() {
    clearTimeout(settling);
    settling = setTimeout(report, reported ? RESIZING_PAUSE : 0);
  }
  // Zooming in, or moving the window to a finer screen, changes the density.
  function watchDensity() {
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", () => {
      reportSoon();
      watchDensity();
    }, { once: true, signal });
  }
  const resizing = new ResizeObserver(reportSoon);
  resizing.observe(room);
  watchDensity();

  listen(model, "change:board", showBoard, signal);
  listen(model, "change:alarm", setAlarm, signal);
  listen(model, "change:announcement", announce, signal);
  listen(model, "msg:custom", () => {
    el.closest(".rx-frame").scrollIntoView({ block: "start" });
    // The button that brought this about has gone, so the keyboard carries on from the board.
    (layer.querySelector(".rx-likely") ?? layer).focus({ preventScroll: true });
  }, signal);
  showBoard();
  setAlarm();
  signal.onabort = () => {
    [timer, settling].forEach(clearTimeout);
    resizing.disconnect();
    calm.onchange = null;
  };
});
