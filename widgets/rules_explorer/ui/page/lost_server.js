// Says so when a page has lost its server or its kernel, and carries on when it can.

import { element } from "./elements.js";
import { askAbout, findHost, pageConfig } from "./hosts.js";

const AWAY_AFTER = 600_000; // milliseconds; a tab that nobody uses must not keep a hub's server awake
// A server that is stopping ends its kernels first. Reloading then would find nobody there.
const SETTLED = 3; // answers in a row

// Each state has the milliseconds until the server is asked again, and what the bar says.
const STATES = {
  connecting: { pause: 3000, says: "" },
  well: { pause: 3000, says: "" },
  doubtful: { pause: 1500, says: "resting" }, // an answer was bad, and it may pass
  resting: { pause: 10_000, says: "resting" }, // the kernel has gone, and nobody has asked for it
  wanted: { pause: 1500, says: "returning" }, // somebody has, and the server must settle first
  lost: { pause: 1500, says: "lost" },
  returning: { pause: 1500, says: "returning" },
};
export const wordsIn = {}; // by language, from lost_server.py
let latestWords, advised; // advised: the notebook that its owner must run again

/**
 * Give the state that follows an answer from the server.
 * @param {keyof STATES} state
 * @param {import("./hosts.js").Answer} answer
 * @param {number} failures bad answers in a row, with this one
 * @param {boolean} isBack the person has just come back to the page
 * @returns {keyof STATES}
 */
export function after(state, answer, failures, isBack) {
  if (answer === "well") return "well";
  if (answer === "lost" && (failures > 1 || state === "lost")) return "lost";
  if (answer === "lost" && state === "connecting") return state; // one slow answer is no news
  if (answer === "lost") return isBack || state === "wanted" ? "wanted" : "doubtful";
  if (state === "lost" || isBack || answer === "awaited") return "returning";
  if (state === "wanted") return failures > SETTLED ? "returning" : state;
  return failures > SETTLED ? "resting" : "doubtful";
}

// A bar above the page, which gives way to it: students still type and download.
function noticeBar() {
  const bar = document.createElement("div");
  bar.className = "rx-lost";
  bar.setAttribute("role", "alert");
  new ResizeObserver(() => {
    document.documentElement.style.setProperty("--rx-lost", `${bar.offsetHeight}px`);
    dispatchEvent(new Event("resize")); // JupyterLab's layout then follows
  }).observe(bar);
  let shown;
  return (words, key) => {
    if (words?.[key] === shown) return;
    shown = words?.[key];
    bar.replaceChildren();
    document.body.classList.toggle("rx-has-lost", Boolean(shown));
    if (!shown) return bar.remove();
    Object.assign(document.body.appendChild(bar), { lang: words.language, dir: words.direction });
    element(bar, "p", {}, shown);
    if (key === "lost" && words.binder) {
      const here = new URL(location.href);
      here.searchParams.delete("token");
      const path = (here.pathname + here.search).slice(pageConfig().baseUrl.length);
      const href = `${words.binder}?${new URLSearchParams({ urlpath: path })}`;
      element(bar, "a", { href, target: "_blank" }, words.again);
    }
    // Any press carries on. The button says so, and needs no handler.
    if (key === "resting") element(bar, "button", { type: "button" }, words.carryOn);
  };
}

async function watch(host) {
  const say = noticeBar();
  /** @type {keyof STATES} */
  let state = "connecting";
  let kernel, failures = 0, lastSign = Date.now(), isAway = false, wake = () => {};

  function notePerson({ type, target }) {
    lastSign = Date.now();
    const isOnPage = () => host.look()?.node?.contains(target) || target.closest?.(".rx-lost");
    const isAsking = ["doubtful", "resting"].includes(state) && ["pointerdown", "keydown"].includes(type) && isOnPage();
    if (isAway || (isAsking && state === "resting")) wake();
    if (isAsking) state = "wanted";
  }
  for (const type of ["pointermove", "pointerdown", "keydown", "wheel", "visibilitychange"]) {
    addEventListener(type, notePerson, { capture: true, passive: true });
  }

  async function check(isBack) {
    const page = host.look();
    if (page?.kernel !== kernel) [kernel, failures, state] = [page?.kernel, 0, state === "lost" ? state : "connecting"];
    const words = wordsIn[page?.node?.querySelector(".rx")?.lang] ?? latestWords;
    let answer = page ? await askAbout(kernel) : "well";
    if (answer === "shut out" && words.binder) answer = "lost"; // it never starts the same one again
    if (answer === "cut off" && state === "connecting") return;
    failures = answer === "well" ? 0 : failures + 1;
    state = after(state, answer, failures, isBack);
    host.hold(state !== "well" && state !== "returning");
    if (state === "well") say(words, page && page.node === advised && "rerun");
    else if (failures > 1 || state === "returning") say(words, STATES[state].says);
    if (state === "returning" && await host.carryOn(page, answer) === "rerun") advised = page.node;
  }

  for (;;) {
    await new Promise((resolve) => setTimeout(wake = () => resolve(0), STATES[state].pause));
    const wasAway = isAway;
    isAway = document.hidden || Date.now() - lastSign >= AWAY_AFTER;
    if (!isAway) await check(wasAway).catch(console.error);
  }
}

// Each kernel that shows something calls this, and so does every page of the app.
export function watchServer(words) {
  if (!words) return; // the static site has no server
  if (!latestWords && findHost()) watch(findHost());
  latestWords = wordsIn[words.language] = words;
  advised = null; // a new kernel has shown something
}
