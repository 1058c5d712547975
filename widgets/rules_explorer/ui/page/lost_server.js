// Says so when a page has lost its server or its kernel, and carries on when it can.
// The words come from lost_server.py.

const PAUSES = { well: 3000, worried: 1500, resting: 10_000 }, PATIENCE = 4000; // milliseconds
const AWAY_AFTER = 600_000; // a tab that nobody uses must not keep a hub's server awake
// A server that is stopping ends its kernels first. Reloading then would find nobody there.
const SETTLED = 3; // answers in a row
const SCROLLED = "rules-explorer:scrolled";
const LAB_LOST_DIALOG = ".jp-Dialog:is([aria-label^='Server Connection'], [aria-label^='Server unavailable'])";

const pageConfig = () => JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
const xsrf = () => document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "";
const markCarryingOn = () => inTab((tab) => tab.setItem(CARRIES_ON, "yes"));

// The server is asked, and not the kernel, so a long search is no false alarm.
async function askAbout(kernel) {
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
    const scrolled = [location.href, document.getElementById("rendered_cells").scrollTop];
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
    if (this.look()) document.querySelector(LAB_LOST_DIALOG)?.querySelector(".jp-mod-reject").click();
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

function startWatching(host) {
  const say = noticeBar(), wordsIn = {};
  let latestWords, advised; // advised: the notebook that its owner must run again
  let lastSign = Date.now(), wake = () => {};
  let kernel, wasWell, failures = 0, wasLost = false, isWanted = false, wasAway = false;
  const isThere = () => !document.hidden && Date.now() - lastSign < AWAY_AFTER;
  const isResting = () => failures > SETTLED && !wasLost && !isWanted;

  function notePerson({ type, target }) {
    lastSign = Date.now();
    const isOnPage = () => host.look()?.node?.contains(target) || target.closest?.(".rx-lost");
    const isPress = failures && ["pointerdown", "keydown"].includes(type) && isOnPage();
    if (wasAway || (isPress && isResting())) wake();
    if (isPress) isWanted = true;
  }
  for (const type of ["pointermove", "pointerdown", "keydown", "wheel", "visibilitychange"]) {
    addEventListener(type, notePerson, { capture: true, passive: true });
  }

  async function check(isBack) {
    const page = host.look();
    if (page?.kernel !== kernel) [kernel, wasWell, failures] = [page?.kernel, false, 0];
    const words = wordsIn[page?.node?.querySelector(".rx")?.lang] ?? latestWords;
    let state = page ? await askAbout(kernel) : "well";
    if (state === "shut out" && words.binder) state = "lost"; // it never starts the same one again
    if (state === "cut off" && !wasWell && !wasLost) return; // it is still connecting
    host.hold(state !== "well");
    if (state === "well") {
      [wasWell, failures, wasLost, isWanted] = [true, 0, false, false];
      return say(words, page && page.node === advised && "rerun");
    }
    failures += 1;
    isBack ||= state === "awaited";
    isWanted ||= isBack;
    if (state === "lost") {
      wasLost ||= failures > 1; // one slow answer is no news
      return wasLost && say(words, "lost");
    }
    const isSettled = isBack || failures > SETTLED;
    if (!wasLost && !(isWanted && isSettled)) {
      return failures > 1 && say(words, isWanted ? "returning" : "resting");
    }
    say(words, "returning");
    host.hold(false);
    [wasLost, isWanted] = [false, false];
    if (await host.carryOn(page, state) === "rerun") advised = page.node;
  }

  (async () => {
    for (;;) {
      const pause = PAUSES[isResting() ? "resting" : failures ? "worried" : "well"];
      await new Promise((resolve) => setTimeout(wake = resolve, pause));
      const isBack = wasAway;
      wasAway = !isThere();
      if (!wasAway) await check(isBack).catch(console.error);
    }
  })();

  return (words) => {
    latestWords = wordsIn[words.language] = words;
    advised = null; // a new kernel has shown something
  };
}

// Each kernel that shows something calls this, and so does every page of the app.
function watchServer(words) {
  const inApp = Boolean(document.body?.dataset.voila);
  // Without `jupyterapp` this is somebody's own Jupyter, which has a notice of its own.
  if (!words || !(inApp || globalThis.jupyterapp?.info)) return;
  (globalThis.rulesExplorerWatch ??= startWatching(inApp ? appHost : labHost))(words);
}
