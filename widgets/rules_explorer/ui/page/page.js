// Joins a kernel to this window: see visitor.py and messages.py.

import { element, inTab, lineOf, listen, reachLinesOf } from "./elements.js";
import { CARRIES_ON } from "./hosts.js";
import { watchServer } from "./lost_server.js";
import { store } from "./store.js";

const TAB = "rules-explorer:tab";
const TYPING_PAUSE = 300; // milliseconds

const remembered = () => inTab((tab) => JSON.parse(tab.getItem(TAB) ?? "{}")) ?? {};

// Of two windows on one kernel, only the one that was clicked downloads.
let clickedHere = false;
addEventListener("click", (event) => { clickedHere ||= event.isTrusted; }, true);

// The browser itself keeps each keystroke, so that none is lost when the server has gone.
addEventListener("input", (event) => {
  const box = /** @type {HTMLInputElement} */ (event.target);
  const marked = box.closest?.("[class*='rx-typing:']")?.className.match(/rx-typing:(\S+)/);
  if (marked) store.keepNow(decodeURIComponent(marked[1]), box.value, "typing");
}, true);

/** @param {ToBrowser} message */
function receive(message, line) {
  switch (message.type) {
    case "kept":
      return store.keep(message.kept, line);
    case "remember":
      return inTab((tab) => tab.setItem(TAB, JSON.stringify({ ...remembered(), ...message.tab })));
    case "notice": {
      document.querySelector(".rx-unkept")?.remove();
      if (!message.notice) return;
      const box = element(document.body, "div", { class: "rx-unkept", role: "alert", dir: "auto" });
      element(box, "p", {}, message.notice);
      return element(box, "button", { type: "button" }, message.dismiss).onclick = () => box.remove();
    }
    case "download":
      if (clickedHere) document.createRange().createContextualFragment(message.link).querySelector("a")?.click();
      return clickedHere = false;
    case "leave":
      return store.leave();
  }
}

export default async function join(starter) {
  reachLinesOf(starter);
  watchServer(starter.get("if_lost"));
  store.open(starter.get("account"));
  const line = await lineOf(starter.get("line"));
  const stay = new AbortController();
  line.once("comm:close", () => stay.abort());
  listen(line, "msg:custom", (message) => receive(message, line), stay.signal);
  /** @param {FromBrowser} message */
  const send = (message) => {
    try {
      line.send(message);
    } catch {} // the kernel has gone, and the next one is told everything
  };

  let refuses = store.refuses, typed = /** @type {Entries} */ ({}), pause = 0;
  function sendTyping() {
    if (Object.keys(typed).length) send({ type: "kept", kept: typed, typedHere: true });
    typed = {};
  }
  // Before the box sends its value. The kernel would date that on arrival, after any later typing.
  addEventListener("change", sendTyping, { capture: true, signal: stay.signal });
  store.follow((changes, source) => {
    if (refuses !== store.refuses) send({ type: "storage", refuses: refuses = store.refuses });
    if (source === line || !Object.keys(changes).length) return;
    if (source !== "typing") return send({ type: "kept", kept: changes, typedHere: source === "sending" });
    Object.assign(typed, changes);
    clearTimeout(pause);
    pause = setTimeout(sendTyping, TYPING_PAUSE);
  }, stay.signal);

  const carriesOn = Boolean(inTab((tab) => tab.getItem(CARRIES_ON)));
  inTab((tab) => tab.removeItem(CARRIES_ON));
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const tab = carriesOn || visit?.type === "reload" ? remembered() : {};
  send({ type: "arrived", address: location.href, kept: store.entries, tab, carriesOn });
  send({ type: "storage", refuses });
}
