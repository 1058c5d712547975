// One tap never destroys anything: see undo.py.

import { define, element } from "./elements.js";

const DOUBLE_TAP = 500; // milliseconds from a tap, and from the page's answer to it
const SLOWEST_ANSWER = 3000;
const PRESSABLE = "button, a, summary, select, input, label";

// After a tap, another control may come to lie under the finger. Nobody can have meant to press it
// so soon, so a shield covers that spot for a moment. A button marked rx-once is covered at once,
// since it stays where it is and would remove the next thing.
class Tap {
  constructor(button, event) {
    Object.assign(this, { button, label: button.textContent, x: event.clientX, y: event.clientY });
    this.isByKey = !event.detail;
    this.ends = performance.now() + SLOWEST_ANSWER;
    this.answer = new MutationObserver((changes) => {
      if (!changes.some(({ target }) => target !== button && target.closest(".rx"))) return;
      this.answer.disconnect();
      this.ends = performance.now() + DOUBLE_TAP;
    });
    this.answer.observe(document.body, { childList: true, subtree: true, attributeFilter: ["class"] });
    this.eachFrame();
  }

  isGuarding() {
    if (performance.now() > this.ends) return false;
    if (this.shield || this.button.matches(".rx-once")) return true;
    const under = !this.isByKey && document.elementFromPoint(this.x, this.y)?.closest(PRESSABLE);
    return Boolean(under) && (under !== this.button || under.textContent !== this.label);
  }

  isRepeatedBy(event) {
    if (!this.isGuarding()) return false;
    if (!event.detail) return this.isByKey && event.target.matches(".rx-once");
    return Math.hypot(event.clientX - this.x, event.clientY - this.y) < 24;
  }

  eachFrame() {
    if (performance.now() > this.ends) {
      this.answer.disconnect();
      return this.shield?.remove();
    }
    if (!this.shield && !this.isByKey && this.isGuarding()) {
      this.shield = element(document.body, "div", { class: "rx-shield" });
      Object.assign(this.shield.style, { left: `${this.x}px`, top: `${this.y}px` });
      this.shield.onmousedown = (event) => event.preventDefault(); // the focus stays
    }
    requestAnimationFrame(() => this.eachFrame());
  }
}

let lastTap = null;
addEventListener("click", (event) => {
  if (!event.isTrusted) return;
  if (lastTap?.isRepeatedBy(event)) { // it came before the shield, or from the keyboard
    event.preventDefault();
    return event.stopImmediatePropagation();
  }
  if (lastTap) lastTap.ends = 0;
  const button = event.target.closest(".rx .jupyter-button, .rx-afloat button");
  lastTap = button && new Tap(button, event);
}, true);

// While a new offer's line is out of view, a copy floats at the foot of the window.
const floated = new Set();
define("undo", (said, signal) => {
  if (floated.has(said.dataset.key)) return; // it was only moved
  floated.add(said.dataset.key);
  const line = said.closest(".rx-offer"), undo = line.querySelector("button");
  document.querySelector(".rx-afloat")?.remove();
  const copy = element(document.body, "div", { class: "rx-afloat", dir: "auto", hidden: "" });
  element(copy, "p", {}, said.textContent);
  element(copy, "button", { type: "button", class: "rx-once" }, undo.textContent).onclick = () => undo.click();
  const seen = new IntersectionObserver((entries) => {
    copy.hidden = entries.at(-1).intersectionRatio > 0.9;
    line.style.opacity = Number(copy.hidden); // a part of it may be in view
  }, { threshold: 0.9 });
  seen.observe(undo);
  const sink = () => { seen.disconnect(); copy.remove(); line.style.opacity = ""; };
  signal.addEventListener("abort", sink);
  addEventListener("click", ({ target }) => target.closest(PRESSABLE) && sink(), { signal });
});
