// Coming to a page of the app or of the live class.

import { resumeScrolling } from "../ui/page/hosts.js";
import { watchServer } from "../ui/page/lost_server.js";
import { arrange } from "../ui/page/parts.js";
// Loaded now, while the kernel works, it is ready when the first widget asks for it.
import "../ui/page/widgets.js";

export default async function start(ifLost, ways) {
  // Back may bring the page out of the browser's cache, looking alive without its kernel.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  watchServer(ifLost);
  if (document.readyState === "loading") await new Promise((parsed) => addEventListener("DOMContentLoaded", parsed));
  document.body.classList.add("rx-plain");
  arrange(document.body, ways);
  resumeScrolling();
}
