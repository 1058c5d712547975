// What a widget must do to the page around it, once it is on that page.

import { define } from "./elements.js";

const usable = (control) => control.isConnected && !control.disabled && control.offsetParent;

// What ipywidgets leaves out for the keyboard and for screen readers.
function describe(panel) {
  const each = (selector, mend) => panel.querySelectorAll(selector).forEach(mend);
  // A canvas only paints. Left as it is, it would trap the Tab key.
  each(".rx-stage > canvas", (canvas) => { canvas.inert = true; });
  each(".rx-page > .widget-html-content", (page) => { page.tabIndex = 0; }); // it scrolls
  each(".jupyter-button", (button) => {
    button.ariaCurrent = button.classList.contains("rx-on") ? "true" : null;
  });
  // A chart is one picture, named by the heading above it. Its tick labels would be read as a jumble.
  each(".bqplot", (chart) => {
    chart.role = "img";
    chart.ariaLabel = chart.previousElementSibling?.textContent.trim();
  });
  // A control is named by its description, or else by its tooltip.
  each(".widget-inline-hbox", (widget) => {
    const label = widget.querySelector(".widget-label");
    const name = label?.textContent.trim() ||
      widget.querySelector("[title]:not([title=''], [title='null'])")?.title || widget.title;
    for (const control of widget.querySelectorAll("input, select, [role=slider], .widget-readout")) {
      if (name && !control.closest("label")?.textContent.trim()) control.ariaLabel = name;
      if (control.matches(".widget-readout")) control.role = "textbox";
    }
  });
}

// When the control in use hides, or the board has nothing left to press, the keyboard's focus
// goes to the next thing to do. Left alone, it would fall back to the top of the page.
function focusKeeper(panel) {
  let last = null;
  panel.addEventListener("focusin", (event) => { last = event.target; });
  panel.addEventListener("focusout", (event) => {
    // A control that is being removed still looks usable, so look again once it has gone.
    queueMicrotask(() => { if (last === event.target && usable(last)) last = null; });
  });
  return () => {
    if (!last || ![last, document.body].includes(document.activeElement)) return;
    if (usable(last) && !last.matches(".rx-layer")) return;
    const wanted = [".rx-actions .rx-primary", ".rx-likely", ".rx-layer button", ".rx-layer", "button"];
    const controls = wanted.flatMap((selector) => [...panel.querySelectorAll(selector)]);
    controls.find(usable)?.focus({ preventScroll: true });
  };
}

// A slow computer can run a lesson before its last cell is drawn. JupyterLab then waits up to ten
// seconds to jump there, by when the reader may be answering.
function holdStillWhileDrawn(cells) {
  const scroller = cells.closest(".jp-WindowedPanel-outer");
  const drawn = new MutationObserver(() => {
    const top = scroller.scrollTop;
    queueMicrotask(() => { scroller.scrollTop = top; }); // after its jump, and before any press
  });
  drawn.observe(cells, { childList: true });
  setTimeout(() => drawn.disconnect(), 10_000);
}

define("panel", (el) => {
  const panel = el.closest(".rx");
  if (panel.lang) return; // it was only moved
  panel.lang = el.dataset.language;
  const page = el.closest(".jp-Notebook") ?? document.body;
  page.classList.add("rx-running");
  if (panel.matches(".rx-course")) page.classList.add("rx-running-course");
  const keepFocus = focusKeeper(panel);
  const mend = (changes) => {
    if (changes.every(({ target }) => target.closest("svg"))) return; // a chart has no controls
    describe(panel);
    keepFocus();
  };
  new MutationObserver(mend).observe(panel, {
    childList: true, subtree: true, attributeFilter: ["class", "style", "disabled"],
  });
  describe(panel);

  // JupyterLab would take Enter, or D twice, as a command to the cell. Ctrl+S must still save.
  panel.addEventListener("keydown", (event) => {
    if (!event.ctrlKey && !event.metaKey && !event.altKey) event.stopPropagation();
  });

  // These buttons take each other's place, so a double click's second half would press the next.
  panel.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest(".rx-actions:not(.rx-repeats)")) event.stopPropagation();
  }, true);

  // "Run All Cells" leaves a lesson at its last cell, so bring the reader back to the top.
  const notebook = el.closest(".jp-NotebookPanel");
  if (!notebook?.querySelector(".rx-run-first")) return;
  const cells = [...notebook.querySelectorAll(".jp-Cell")];
  const firstToShow = cells.find((cell) => cell.querySelector(".jp-OutputArea-child"));
  if (!firstToShow?.contains(el)) return;
  const active = cells.find((cell) => cell.classList.contains("jp-mod-active"));
  if (active === cells.at(-1)) cells[0].scrollIntoView();
  if (!active) holdStillWhileDrawn(cells[0].parentElement);
});

// Stands in for a panel until that is nearly in view.
define("lookout", (lookout, signal, line) => {
  const near = new IntersectionObserver((entries) => {
    if (entries.some(({ isIntersecting }) => isIntersecting)) line.send({});
  }, { rootMargin: "50%", scrollMargin: "50%" });
  near.observe(lookout);
  signal.addEventListener("abort", () => near.disconnect());
});
