// Plays a film: see drawing/film.py. The kernel sends only where things end up, and when.

import { define, element, listen } from "./elements.js";

const SVG = "http://www.w3.org/2000/svg";
const FLIGHT = 450; // milliseconds
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const pose = (x, y, scale) => `translate(${x}px,${y}px) scale(${scale})`;

function enter(node, { source, delay, wipe, before }, scale, looks) {
  const timing = { delay: 1000 * delay, fill: "backwards" };
  if (before.length) {
    const steps = [...before.map((look) => looks[look]), node.look];
    node.innerHTML = steps[0];
    node.timers = steps.map((look, step) =>
      setTimeout(() => { node.innerHTML = look; }, timing.delay * step / before.length));
  } else if (source) {
    const flight = [{ transform: pose(...source, scale), opacity: 0 }, { opacity: 1, offset: 0.1 }, {}];
    node.animate(flight, { ...timing, duration: FLIGHT, easing: "ease-in-out" });
  } else if (wipe) {
    node.animate({ clipPath: ["inset(0 100% 0 0)", "inset(0)"] }, { ...timing, duration: 1000 * wipe });
  } else {
    node.animate([{ opacity: 0, offset: 0 }], { ...timing, duration: 200 });
  }
}

define("film", (el, signal, line) => {
  el.replaceChildren();
  const svg = el.appendChild(document.createElementNS(SVG, "svg"));
  svg.setAttribute("class", "rx-drawn");
  svg.setAttribute("aria-hidden", "true");
  const layer = element(el, "div", { class: "rx-taps" });
  const told = element(el, "p", { class: "rx-unseen", role: "status" });
  let nodes = new Map(), looks = {}, timer;
  const lacks = () => Object.values(looks).includes(undefined);
  const tellRoom = () => el.clientWidth && line.send({ type: "room", width: el.clientWidth, lacks: lacks() });
  const halt = (node) => node.timers?.forEach(clearTimeout);

  function drawPieces({ pieces, cues }) {
    const old = nodes, moves = old.size && !calm.matches;
    nodes = new Map(pieces.map(([id]) => [id, old.get(id) ?? document.createElementNS(SVG, "g")]));
    for (const [id, node] of old) if (!nodes.has(id)) { halt(node); node.remove(); }
    let place = svg.firstChild;
    for (const [id, look, x, y, scale, opacity] of pieces) {
      const node = nodes.get(id), style = `transform:${pose(x, y, scale)};opacity:${opacity}`;
      if (node.look !== looks[look]) { halt(node); node.innerHTML = node.look = looks[look]; }
      if (node.placed !== style) node.style.cssText = node.placed = style;
      if (node === place) place = node.nextSibling;
      else svg.insertBefore(node, place);
      if (moves && cues[id] && !old.has(id)) enter(node, cues[id], scale, looks);
    }
  }

  // A pointer says where it pressed. A key presses the target as a whole.
  function addButton() {
    const button = element(layer, "button", { type: "button" });
    button.addEventListener("click", ({ detail, clientX, clientY }) => {
      const box = svg.getBoundingClientRect(), units = line.get("film").width / box.width;
      const at = detail ? [(clientX - box.left) * units, (clientY - box.top) * units] : null;
      line.send({ type: "tap", target: button.dataset.tap, at });
    });
    return button;
  }

  function draw() {
    const film = line.get("film");
    // A look that came with the last film is not sent again, so a page that missed it must ask.
    looks = Object.fromEntries(Object.entries(film.looks).map(([key, look]) => [key, look ?? looks[key]]));
    if (lacks()) return tellRoom();
    const box = `0 0 ${film.width} ${film.height}`;
    if (svg.getAttribute("viewBox") !== box) {
      svg.setAttribute("viewBox", box);
      svg.replaceChildren();
      nodes.clear();
    }
    drawPieces(film);
    while (layer.children.length > film.targets.length) layer.lastChild.remove();
    for (const [number, { id, label, style }] of film.targets.entries()) {
      const button = layer.children[number] ?? addButton();
      button.dataset.tap = id;
      button.ariaLabel = label;
      Object.assign(button.style, style);
    }
    if (told.textContent !== film.told) told.textContent = film.told;
    clearTimeout(timer);
    el.ariaBusy = film.alarm ? "true" : null;
    if (film.alarm) timer = setTimeout(() => line.send({ type: "tick", alarm: film.alarm }), 30);
  }

  const sizes = new ResizeObserver(tellRoom);
  sizes.observe(el);
  listen(line, "change:film", draw, signal);
  signal.addEventListener("abort", () => { sizes.disconnect(); clearTimeout(timer); });
  draw();
});
