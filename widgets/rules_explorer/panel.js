// What a widget must do to the page around it, once it is on that page.

function arrive(el) {
  // A canvas only paints. Left as it is, it would trap the Tab key.
  const panel = el.closest(".rx");
  const disarm = () => panel.querySelectorAll(".rx-stage > canvas").forEach((canvas) => {
    canvas.inert = true;
  });
  new MutationObserver(disarm).observe(panel, { childList: true, subtree: true });
  disarm();

  // JupyterLab would take Enter, or D twice, as a command to the cell. Ctrl+S must still save.
  panel.addEventListener("keydown", (event) => {
    if (!event.ctrlKey && !event.metaKey && !event.altKey) event.stopPropagation();
  });

  // "Run All Cells" leaves a lesson at its last cell, so bring the reader back to the top.
  const notebook = el.closest(".jp-NotebookPanel");
  if (!notebook?.querySelector(".rx-run-first")) return;
  const cells = [...notebook.querySelectorAll(".jp-Cell")];
  const firstToShow = cells.find((cell) => cell.querySelector(".jp-OutputArea-child"));
  if (firstToShow?.contains(el) && cells.at(-1).classList.contains("jp-mod-active")) {
    cells[0].scrollIntoView();
  }
}

function render({ el }) {
  // Observers are silent for a cell that is out of sight, so ask until it is attached.
  const waiting = setInterval(() => {
    if (!el.isConnected) return;
    clearInterval(waiting);
    arrive(el);
  }, 200);
  return () => clearInterval(waiting);
}

export default { render };
