// Opens one of the site's lessons as the app does: running, and with the code hidden.
// Any other notebook, such as one that a student handed in, waits to be asked.

import { element } from "../../ui/page/elements.js";
import { arrange } from "../../ui/page/parts.js";

const path = new URLSearchParams(location.search).get("path");

async function until(look) {
  while (!look()) await new Promise((resolve) => setTimeout(resolve, 100));
  return look();
}

// Jupyter would open a link to a notebook in a new tab, and the start page with a kernel.
function follow(event, lessons) {
  const link = event.target.closest(".jp-RenderedMarkdown a[href]");
  if (!link) return;
  // Jupyter points a link at the notebook's file, some time after showing it.
  const files = new URL("../files/", location).href;
  const file = new URL(link.getAttribute("href"), files + path).href.split(/[?#]/)[0];
  const lesson = !link.getAttribute("href").startsWith("#") && lessons[file.replace(files, "")];
  if (lesson) link.href = `../../${lesson.page}`;
  else if (!link.dataset.lesson) return;
  link.dataset.lesson = true;
  link.removeAttribute("target");
  event.stopPropagation();
}

async function run(lessons, language, words) {
  const { body } = document;
  body.classList.add("rx-lesson", "rx-plain");
  const notice = element(body, "p", { class: "rx-starting", role: "status", dir: "auto" }, words.starting);
  // A kernel whose download fails never answers.
  setTimeout(() => (notice.textContent = words.slow), 180_000);
  for (const event of ["pointerdown", "click"]) addEventListener(event, (it) => follow(it, lessons), true);

  const panel = await until(() => window.jupyterapp?.shell.currentWidget);
  await panel.revealed;
  panel.toolbar.hide();
  const cells = (type) => panel.content.widgets.filter((cell) => cell.model.type === type);
  await until(() => cells("markdown").every((cell) => cell.node.querySelector(".jp-RenderedMarkdown *")));
  await until(() => !panel.node.querySelector(".jp-RenderedMarkdown h2:not([id], [data-jupyter-id])"));
  document.documentElement.lang = language;
  // A lesson's part in code is the student's to run. Its first cell says how to show the rest.
  const inCode = panel.content.widgets.filter((cell) => cell.model.getMetadata("tags")?.includes("rx-in-code"));
  for (const cell of inCode.slice(1)) cell.addClass("rx-in-code");
  arrange(panel.content.node, words);
  const label = element(panel.node.querySelector(".rx-ways") ?? panel.content.node, "label");
  const code = element(label, "input", { type: "checkbox" });
  label.append(words.code);
  code.onchange = () => {
    body.classList.toggle("rx-plain", !code.checked);
    panel.toolbar.setHidden(!code.checked);
    jupyterapp.shell.fit(); // or it keeps the room of its hidden bars
  };
  code.onchange();

  await panel.sessionContext.ready;
  // One by one, since "Run All Cells" would carry the reader to the end of the page.
  for (const cell of cells("code").filter((cell) => !inCode.includes(cell))) {
    const reply = await cell.constructor.execute(cell, panel.sessionContext);
    if (reply?.content.status === "error") break;
  }
  // Running is no edit. A saved copy would hide every later version of the lesson.
  panel.model.dirty = false;
  notice.remove();
}

// `lessons` has each one's page and language, and `words` is by language.
export default function open(lessons, words) {
  // In the app, "?feedback=off" follows a lesson's address. Here that address has its "?" already.
  if (location.search.includes(".ipynb?")) location.replace(location.href.replace(".ipynb?", ".ipynb&"));
  else if (Object.hasOwn(lessons, path)) run(lessons, lessons[path].language, words[lessons[path].language]);
}
