// All that we use of the pages of Voilà and JupyterLab, to find a kernel and to carry on with it.

import { inTab } from "./elements.js";

export const CARRIES_ON = "rules-explorer:carries-on"; // set just before a page comes back by itself
const SCROLLED = "rules-explorer:scrolled";
const PATIENCE = 4000; // milliseconds
const LAB_LOST_DIALOG = ".jp-Dialog:is([aria-label^='Server Connection'], [aria-label^='Server unavailable'])";

export const pageConfig = () => JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
const xsrf = () => document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "";
const markCarryingOn = () => inTab((tab) => tab.setItem(CARRIES_ON, "yes"));

/** @typedef {"well" | "cut off" | "ended" | "awaited" | "shut out" | "lost"} Answer */

/** Ask the server, and not the kernel, so a long search is no false alarm. @returns {Promise<Answer>} */
export async function askAbout(kernel) {
  try {
    const reply = await fetch(`${pageConfig().baseUrl}api/kernels/${kernel}?no_track_activity=1`, {
      cache: "no-store", redirect: "manual", signal: AbortSignal.timeout(PATIENCE),
      headers: { "X-XSRFToken": xsrf() },
    });
    // A hub answers for a server that it has stopped, and a new server may want its new token.
    if (reply.type === "opaqueredirect" || reply.status === 403) return "shut out";
    const { connections, comeBack } = await reply.json(); // a proxy's error page is not JSON
    if (reply.ok) return connections ? "well" : "cut off";
    if (reply.status === 404) return comeBack ? "awaited" : "ended"; // by a live class
  } catch {}
  return "lost";
}

// The app and JupyterLab each tell which page is in view, and how that one carries on.
const appHost = {
  look() {
    const kernel = document.querySelector("#main") && pageConfig().kernelId;
    return kernel && { kernel, node: document.body };
  },
  hold() {},
  carryOn() {
    const scrolled = [location.href, document.getElementById("rendered_cells")?.scrollTop];
    inTab((tab) => tab.setItem(SCROLLED, JSON.stringify(scrolled)));
    markCarryingOn();
    location.reload();
    return new Promise((resolve) => setTimeout(resolve, 30_000)); // do not interrupt the reload
  },
};

const labHost = {
  kernels: new WeakMap(), // JupyterLab forgets a kernel that has gone
  look() {
    const panel = jupyterapp.shell.currentWidget;
    if (!panel?.sessionContext || !panel.node.querySelector(".rx")) return;
    const kernel = panel.sessionContext.session?.kernel;
    if (kernel && kernel.id !== this.kernels.get(panel)) {
      this.kernels.set(panel, kernel.id);
      kernel.connectionStatusChanged.connect((_, status) => status === "connecting" && this.hold(true));
    }
    return this.kernels.has(panel) && { kernel: this.kernels.get(panel), node: panel.node, panel };
  },
  // Held, JupyterLab neither polls nor saves. Each failure would open a dialog over the page.
  hold(held) {
    jupyterapp.info.isConnected = !held;
    // A poll that was under way opens one all the same, and it would outlast the trouble.
    if (this.look()) /** @type {HTMLElement?} */ (document.querySelector(`${LAB_LOST_DIALOG} .jp-mod-reject`))?.click();
  },
  async carryOn({ panel }, trouble) {
    const { sessionContext } = panel;
    if (trouble === "shut out") return location.reload();
    if (trouble === "cut off") return sessionContext.session?.kernel?.reconnect();
    await jupyterapp.serviceManager.sessions.refreshRunning();
    await sessionContext.changeKernel({ name: panel.model.defaultKernelName });
    // Only our lessons have this note. What another notebook's cells would do, we cannot know.
    const cells = panel.content.widgets;
    if (!cells.some((cell) => cell.model.sharedModel.source.includes("rx-run-first"))) return "rerun";
    markCarryingOn();
    // One by one, since "Run All Cells" would carry the reader to the end of the page.
    const scroller = panel.content.outerNode, scrolled = scroller.scrollTop;
    for (const cell of cells.filter((cell) => cell.model.type === "code")) {
      await cell.constructor.execute(cell, sessionContext);
    }
    scrollBack(scroller, scrolled);
  },
};

// The page grows as its boards are drawn, so insist until the reader takes over.
function scrollBack(scroller, top) {
  const insisting = setInterval(() => { scroller.scrollTop = top; }, 100);
  const stop = () => clearInterval(insisting);
  setTimeout(stop, 10_000);
  for (const type of ["pointerdown", "keydown", "wheel"]) addEventListener(type, stop, { capture: true, once: true });
}

export function resumeScrolling() {
  const [address, top] = inTab((tab) => JSON.parse(tab.getItem(SCROLLED) ?? "[]")) ?? [];
  inTab((tab) => tab.removeItem(SCROLLED));
  if (address === location.href) scrollBack(document.getElementById("rendered_cells"), top);
}

// Without `jupyterapp` this is somebody's own Jupyter, which has a notice of its own.
export const findHost = () => document.body?.dataset.voila ? appHost : globalThis.jupyterapp?.info && labHost;
