// "Run All Cells" leaves a notebook at its last cell. Bring the reader back to the first widget.

function render({ el }) {
  const arrived = new ResizeObserver(() => {
    const notebook = el.closest(".jp-NotebookPanel");
    if (!el.isConnected) return;
    arrived.disconnect();
    if (!notebook?.querySelector(".rx-run-first")) return;
    const cells = [...notebook.querySelectorAll(".jp-Cell")];
    const firstToShow = cells.find((cell) => cell.querySelector(".jp-OutputArea-child"));
    if (firstToShow?.contains(el) && cells.at(-1).classList.contains("jp-mod-active")) {
      setTimeout(() => cells[0].scrollIntoView(), 300);
    }
  });
  arrived.observe(el);
  return () => arrived.disconnect();
}

export default { render };
