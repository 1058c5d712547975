// Joins a kernel to this window: see visitor.py.

const TAB = "rules-explorer:tab";
const TYPING_PAUSE = 300; // milliseconds

const unsentWords = {}; // by language, for sending.js

const remembered = () => inTab((tab) => JSON.parse(tab.getItem(TAB))) ?? {};

function showNotice({ notice, dismiss }) {
  document.querySelector(".rx-unkept")?.remove();
  if (!notice) return;
  const box = element(document.body, "div", { class: "rx-unkept", role: "alert", dir: "auto" });
  element(box, "p", {}, notice);
  element(box, "button", { type: "button" }, dismiss).onclick = () => box.remove();
}

// Of two windows on one kernel, only the one that was clicked downloads.
let clickedHere = false;
addEventListener("click", (event) => { clickedHere ||= event.isTrusted; }, true);

function follow(link) {
  if (clickedHere) document.createRange().createContextualFragment(link).firstChild.click();
  clickedHere = false;
}

// The browser itself keeps each keystroke, so that none is lost when the server has gone.
addEventListener("input", ({ target }) => {
  const marked = target.closest?.("[class*='rx-typing:']")?.className.match(/rx-typing:(\S+)/);
  if (!marked) return;
  const key = decodeURIComponent(marked[1]);
  const at = Math.max(Date.now(), (store.entries[key]?.[0] ?? 0) + 1);
  store.keep({ [key]: [at, target.value] }, "typing");
}, true);

globalThis.joinRulesExplorer = async (starter) => {
  managers.add(starter.widget_manager);
  const ifLost = starter.get("if_lost");
  watchServer(ifLost);
  if (ifLost) unsentWords[ifLost.language] = ifLost.unsent;
  store.open(starter.get("account"));
  const line = await lineOf(starter.get("line"));
  const stay = new AbortController();
  line.once("comm:close", () => stay.abort());
  const send = (message) => {
    try {
      line.send(message);
    } catch {} // the kernel has gone, and the next one is told everything
  };

  listen(line, "msg:custom", (message) => {
    if (message.keep) store.keep(message.keep, line);
    if (message.tab) inTab((tab) => tab.setItem(TAB, JSON.stringify({ ...remembered(), ...message.tab })));
    if (message.follow) follow(message.follow);
    if (message.leave) store.leave();
    if ("notice" in message) showNotice(message);
  }, stay.signal);

  let refused = store.refuses, typed = {}, pause = null;
  store.addEventListener("change", ({ changes, source }) => {
    if (refused !== store.refuses) send({ refused: refused = store.refuses });
    if (source === line || !Object.keys(changes).length) return;
    if (source !== "typing") return send({ kept: changes, typedHere: source === "sending" });
    Object.assign(typed, changes);
    clearTimeout(pause);
    pause = setTimeout(() => { send({ kept: typed, typedHere: true }); typed = {}; }, TYPING_PAUSE);
  }, { signal: stay.signal });

  const carriesOn = Boolean(inTab((tab) => tab.getItem(CARRIES_ON)));
  inTab((tab) => tab.removeItem(CARRIES_ON));
  const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  const tab = carriesOn || reloaded ? remembered() : {};
  send({ address: location.href, kept: store.entries, refused, tab, carriesOn });
};
