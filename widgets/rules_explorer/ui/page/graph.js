// A review's graph, which is also a slider through the game, and the clock that drives its work.

import { define, element, listen } from "./elements.js";

define("graph", (graph, signal, line) => {
  const HEIGHT = 100;
  const onward = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -10, PageUp: 10 };
  // In pixels under the graph: for the line about the chosen move, and for the verdict and a mistake.
  const FOR_ITS_LINE = 70, FOR_THE_VERDICT = 480;
  let timer;
  for (const [name, value] of Object.entries({
    role: "slider", tabindex: 0, "aria-label": graph.dataset.label, "aria-valuemin": 0,
  })) graph.setAttribute(name, value);

  function draw() {
    const { chances, moves, marks, here, told } = line.get("plot");
    const across = (move) => 100 * move / Math.max(1, moves);
    const down = (move) => HEIGHT * (1 - chances[move]);
    const curve = chances.map((_chance, move) => `${across(move)},${down(move)}`).join(" ");
    graph.innerHTML = `<svg viewBox="0 0 100 ${HEIGHT}" preserveAspectRatio="none" aria-hidden="true">
      <polygon points="0,${HEIGHT} ${curve} ${across(chances.length - 1)},${HEIGHT}"/>
      <line x2="100" y1="${HEIGHT / 2}" y2="${HEIGHT / 2}"/><polyline points="${curve}"/></svg>`;
    for (const share of [0, 50, 100]) element(graph, "small", { style: `bottom:${share}%` }, `${share}%`);
    if (here !== null) element(graph, "i", { style: `left:${across(here)}%` });
    for (const [move, label, kind] of marks) {
      const style = `left:${across(move)}%;top:${down(move)}%`;
      element(graph, "b", { style, class: kind, "data-move": move }, label);
    }
    graph.setAttribute("aria-valuemax", moves);
    graph.setAttribute("aria-valuenow", here ?? 0);
    graph.setAttribute("aria-valuetext", told);
  }

  function setAlarm() {
    clearTimeout(timer);
    const number = line.get("alarm");
    if (number) timer = setTimeout(() => line.send({ tick: number }), 20);
  }

  function showBoard() {
    graph.closest(".rx").querySelector(".rx-frame").scrollIntoView({ block: "nearest" });
  }

  function showGraph(roomBelow) {
    const most = innerHeight - 170; // or the graph would leave by the top
    graph.style.scrollMarginBottom = `${Math.min(roomBelow, most)}px`;
    graph.scrollIntoView({ block: "nearest" });
  }

  function goTo(move) {
    line.send({ move });
    showBoard(); // as much of it as fits above the graph
    showGraph(FOR_ITS_LINE);
  }

  graph.addEventListener("click", ({ clientX, target }) => {
    const { left, width } = graph.getBoundingClientRect();
    const under = Math.round((clientX - left) / width * line.get("plot").moves);
    goTo(Number(target.dataset.move ?? under));
  }, { signal });
  graph.addEventListener("keydown", (event) => {
    const { here, moves } = line.get("plot");
    const move = { Home: 0, End: moves }[event.key] ?? (here ?? 0) + onward[event.key];
    if (Number.isNaN(move)) return;
    event.preventDefault();
    event.stopPropagation();
    goTo(move);
  }, { signal });
  listen(line, "change:plot", draw, signal);
  listen(line, "change:alarm", setAlarm, signal);
  listen(line, "msg:custom", showBoard, signal);
  signal.addEventListener("abort", () => clearTimeout(timer));
  draw();
  setAlarm();
  showGraph(FOR_THE_VERDICT); // now, so that the page does not jump when the verdict comes
});
