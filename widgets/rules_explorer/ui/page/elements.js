// What the other scripts build on. line.py says why they are HTML elements.

const managers = new Set(); // one for each notebook in this window
export const reachLinesOf = (model) => managers.add(model.widget_manager);

/** @param {(tab: Storage) => any} use */
export function inTab(use) {
  try {
    return use(sessionStorage);
  } catch {} // the store says so when storage is switched off
}

export function element(parent, tag, attributes = {}, text = "") {
  const made = parent.appendChild(document.createElement(tag));
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.textContent = text;
  return made;
}

export function goToHeading(heading, block) {
  heading.tabIndex = -1; // so that a screen reader goes there too
  heading.style.outline = "none";
  heading.focus({ preventScroll: true });
  heading.scrollIntoView({ block });
}

export async function lineOf(id, signal) {
  while (!signal?.aborted) {
    for (const manager of managers) if (manager.has_model(id)) return manager.get_model(id);
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}

// `start` runs whenever such an element comes onto the page. It gets the element, a signal that
// ends when the element leaves, and the line to the kernel if the element names one.
export function define(name, start) {
  customElements.define(`rx-${name}`, class extends HTMLElement {
    async connectedCallback() {
      const { signal } = this.stay = new AbortController();
      await new Promise((resolve) => setTimeout(resolve)); // widgets get their classes just after
      const line = await (this.dataset.line && lineOf(this.dataset.line, signal));
      if (!signal.aborted) start(this, signal, line);
    }

    disconnectedCallback() { this.stay?.abort(); }
  });
}

export function listen(line, event, handle, signal) {
  line.on(event, handle);
  signal.addEventListener("abort", () => line.off(event, handle));
}
