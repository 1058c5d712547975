// Diagrams of an experiment: lighting them up, and filling them in. See course/model/diagrams/.

import { define } from "./elements.js";

/** @typedef {{ outcomes: bigint, name: string }} Chosen */
/** @type {Map<string, { event?: Chosen, given?: Chosen }>} by the experiment's fingerprint */
const choices = new Map();

const read = (outcomes, name) => outcomes ? { outcomes: BigInt(outcomes), name } : undefined;
const isSame = (one, other) => one?.outcomes === other?.outcomes && one?.name === other?.name;

function light(linked) {
  const { event, given } = choices.get(linked.dataset.story) ?? {};
  const within = given?.outcomes ?? BigInt(-1);
  for (const cell of linked.querySelectorAll(".rx-cell[data-outcomes]")) {
    const own = BigInt(cell.dataset.outcomes) & BigInt(cell.dataset.givenOutcomes ?? -1);
    const state = own & ~within ? "faded" : event && !(own & ~event.outcomes) ? "lit" : "";
    const region = cell.closest(".rx-rings")?.querySelector(`[data-region="${cell.dataset.key}"]`);
    for (const part of [cell, region]) part?.setAttribute("data-state", state);
  }
  for (const button of linked.querySelectorAll("[data-picks]")) {
    const chosen = button.dataset.picks === "given" ? given : event;
    button.setAttribute("aria-pressed", isSame(chosen, read(button.dataset.outcomes, button.dataset.name)));
  }
  const readout = linked.querySelector(".rx-readout");
  readout.dataset.idle ??= readout.textContent;
  readout.textContent = event ? told(linked.dataset, event, given) : readout.dataset.idle;
}

function told(data, event, given) {
  const counts = data.counts.split(" ").map(Number);
  const count = (outcomes) => counts.reduce((sum, n, bit) => sum + n * Number(outcomes >> BigInt(bit) & BigInt(1)), 0);
  const within = given?.outcomes ?? BigInt(-1);
  const part = count(event.outcomes & within), whole = count(within);
  const names = { "{event}": event.name, "{given}": given?.name };
  const words = (given ? data.given : data.plain).replace(/\{(event|given)\}/g, (field) => names[field]);
  const share = Number((100 * part / whole).toPrecision(3));
  const sign = Math.abs(share - 100 * part / whole) < 1e-9 ? "=" : "≈";
  return `${words}: \u2066${whole < 1e9 ? `${part}/${whole} ` : ""}${sign} ${share}%\u2069`;
}

define("linked", (linked, signal) => {
  linked.addEventListener("click", ({ target }) => {
    const region = target.dataset.region && linked.querySelector(`.rx-rings [data-key="${target.dataset.region}"]`);
    const about = (region || target.closest("[data-outcomes]"))?.dataset;
    if (!about) return;
    const now = { ...choices.get(linked.dataset.story) }, role = about.picks ?? "event";
    const picked = read(about.outcomes, about.name), before = read(about.givenOutcomes, about.givenName);
    // A branch is a chance given the path before it. That "given" ends when something else is touched.
    if (now.given && "isOfBranch" in now.given) now.given = undefined;
    const isAgain = isSame(now[role], picked) && (!before || isSame(choices.get(linked.dataset.story)?.given, before));
    now[role] = isAgain ? undefined : picked;
    if (before && !isAgain) now.given = Object.assign(before, { isOfBranch: true });
    choices.set(linked.dataset.story, now);
    document.querySelectorAll(`rx-linked[data-story="${linked.dataset.story}"]`).forEach(light);
  }, { signal });
  light(linked);
});

// A diagram's boxes write themselves into its card's one hidden box, which is kept and sent as any is.
const cardOf = (part) => part.closest(".rx-practice, .rx-boxed");
const ownPart = (card, selector) => [...card.querySelectorAll(selector)].filter((part) => cardOf(part) === card);
const entry = (box) => box.type === "checkbox" ? (box.checked ? box.value : "") : box.value.replace(/[;؛]/g, " ").trim();

function showMarks(card) {
  const [report] = ownPart(card, "rx-cell-marks");
  const marks = JSON.parse(report?.dataset.marks ?? "[]");
  ownPart(card, "[data-box]").forEach((box, place) => {
    const [checked, sign, value] = marks[place] ?? [];
    const isCurrent = checked === entry(box); // a mark goes as soon as its box is changed
    box.parentElement.dataset.sign = isCurrent ? sign : "";
    box.parentElement.style.setProperty("--value", isCurrent ? value : 0);
    box.setAttribute("aria-invalid", isCurrent && sign === "wrong");
    box.disabled = report?.dataset.closed === "True";
  });
}

define("cell-marks", (report) => showMarks(cardOf(report)));

const boxesIn = (holder) => [...holder.querySelectorAll("[data-box]")];

function pass(holder, type) {
  const card = cardOf(holder), boxes = boxesIn(holder), [whole] = ownPart(card, ".rx-answer input");
  whole.value = boxes.some(entry) ? boxes.map(entry).join("; ") : "";
  whole.dispatchEvent(new Event(type, { bubbles: true }));
  showMarks(card);
}

// The server draws a diagram again whenever kept work arrives, which may be in the middle of a word.
// So the boxes and the focus pass to the new drawing, unless it is another student's or is closed.
function outlastRedrawing(holder) {
  const [controls] = ownPart(cardOf(holder), ".rx-answer");
  const keptAt = () => controls.className.match(/rx-typing:\S+/)?.[0];
  let boxes, place, owner;
  function follow() {
    [boxes, owner] = [boxesIn(holder), keptAt()];
    place = boxes.indexOf(document.activeElement);
  }
  follow();
  holder.addEventListener("focusin", follow);
  holder.addEventListener("focusout", () => setTimeout(follow)); // a redraw comes first
  new MutationObserver(() => {
    const drawn = boxesIn(holder);
    if (!drawn[place] || !owner || owner !== keptAt() || controls.querySelector("input").disabled) return follow();
    boxes.forEach(({ value, checked }, at) => Object.assign(drawn[at], { value, checked }));
    const { selectionStart, selectionEnd } = boxes[place]; // a tick box has none
    drawn[place].focus({ preventScroll: true });
    if (selectionStart !== null) drawn[place].setSelectionRange(selectionStart, selectionEnd);
    pass(holder, "input");
  }).observe(holder, { childList: true });
}

// The holder outlives each drawing, so no key is missed between one drawing and the next.
function takeTyping(holder) {
  const card = cardOf(holder);
  // Each keystroke is kept in the browser. The server hears when the focus leaves the whole diagram.
  holder.addEventListener("input", ({ target }) => {
    pass(holder, "input");
    if (target !== document.activeElement) pass(holder, "change"); // Safari gives a ticked box no focus
  });
  holder.addEventListener("focusout", ({ relatedTarget }) => holder.contains(relatedTarget) || pass(holder, "change"));
  holder.addEventListener("keydown", (event) => {
    event.stopPropagation(); // or JupyterLab would take the key for a command
    if (event.key !== "Enter") return;
    event.preventDefault();
    const boxes = boxesIn(holder);
    (boxes[boxes.indexOf(event.target) + 1] ?? ownPart(card, ".rx-answer .rx-primary")[0]).focus();
  });
  // A phone may leave the focus in a box when a button is tapped.
  card.addEventListener("pointerdown", ({ target }) => {
    if (target.closest("button")) boxesIn(holder).find((one) => one === document.activeElement)?.blur();
  });
  outlastRedrawing(holder);
  if (holder.contains(document.activeElement)) pass(holder, "input"); // they were quicker than this script
}

const holders = new WeakSet();

define("fill-in", ({ parentElement: holder }) => {
  if (!holders.has(holder)) takeTyping(holder);
  holders.add(holder);
  showMarks(cardOf(holder));
});
