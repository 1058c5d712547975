// Notes each answer that is handed in, before it leaves the browser. If the server is away, the card
// says so, and the server takes the answer from the note when it is back. See course/student/asking.py.

import { element } from "./elements.js";
import { wordsIn } from "./lost_server.js";
import { store } from "./store.js";

const DOUBT_AFTER = 1500; // milliseconds with no word from the server

function noteSending(control, text) {
  const card = control.closest("[class*='rx-sends:']");
  if (!card || control.closest(".rx-practice") || !text.trim()) return;
  const key = decodeURIComponent(card.className.match(/rx-sends:(\S+)/)[1]);
  const at = store.keepNow(key, text, "sending");

  const isTaken = () => store.entries[key.replace("/sent/", "/taken/")]?.[1] >= at;
  setTimeout(() => {
    const words = wordsIn[card.closest("[lang]")?.lang]?.unsent;
    if (isTaken() || !words || card.querySelector(".rx-unsent")) return;
    const doubt = element(card, "p", { class: "rx-unsent", role: "alert" }, words);
    store.follow(() => isTaken() && doubt.remove());
  }, DOUBT_AFTER);
}

addEventListener("click", ({ target }) => {
  const button = target.closest?.(".rx-answer .rx-primary, .rx-choices button");
  const box = button?.closest(".rx-answer")?.querySelector("input, textarea");
  if (button) noteSending(button, box?.value ?? button.textContent);
}, true);

addEventListener("change", ({ target }) => {
  if (target.closest?.(".rx-answer.rx-saved-on-leaving")) noteSending(target, target.value);
}, true);
