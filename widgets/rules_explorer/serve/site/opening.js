// Opens one of the site's lessons as the app does: running, and with the code hidden.
// Any other notebook, such as one that a student handed in, waits to be asked.

const given = document.getElementById("rx-opening").dataset;
const words = JSON.parse(given.words);

function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

async function until(look) {
  while (!look()) await new Promise((resolve) => setTimeout(resolve, 100));
  return look();
}

async function run() {
  const bar = add(document.body, "nav", { className: "rx-bar" });
  add(bar, "a", { href: "../../index.html", textContent: words.home });
  const label = add(bar, "label");
  const code = add(label, "input", { type: "checkbox" });
  label.append(words.code);
  const notice = add(document.body, "p", { className: "rx-starting", role: "status" });
  notice.textContent = words.starting;
  // A kernel whose download fails never answers.
  setTimeout(() => (notice.textContent = words.slow), 180_000);

  const panel = await until(() => window.jupyterapp?.shell.currentWidget);
  code.onchange = () => panel.toolbar.setHidden(!code.checked);
  await panel.revealed;
  code.onchange();
  await panel.sessionContext.ready;
  // One by one, since "Run All Cells" would carry the reader to the end of the page.
  for (const cell of panel.content.widgets.filter((cell) => cell.model.type === "code")) {
    const reply = await cell.constructor.execute(cell, panel.sessionContext);
    if (reply?.content.status === "error") break;
  }
  // Running is no edit. A saved copy would hide every later version of the lesson.
  panel.model.dirty = false;
  notice.remove();
}

// In the app, "?feedback=off" follows a lesson's address. Here that address has its "?" already.
if (location.search.includes(".ipynb?")) location.replace(location.href.replace(".ipynb?", ".ipynb&"));
else if (JSON.parse(given.lessons).includes(new URLSearchParams(location.search).get("path"))) run();
