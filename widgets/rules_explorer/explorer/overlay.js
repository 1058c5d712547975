// Real buttons over a canvas that only paints, and the clock that paces playback.

function element(parent, tag, attributes) {
  const made = parent.appendChild(document.createElement(tag));
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

function render({ model, el }) {
  const layer = element(el, "div", { class: "rx-layer", role: "group", tabindex: "-1" });
  const position = element(el, "div", { class: "rx-unseen rx-position" });
  const announcer = element(el, "div", { class: "rx-unseen", "aria-live": "polite" });
  const buttons = new Map();
  let lastPressed = null;
  let timer = null;

  function addButton(id) {
    const button = element(layer, "button", { type: "button", "data-target": id });
    button.addEventListener("click", (event) => {
      // The second half of a double click is not meant as a second move.
      if (event.detail > 1 && button.target.isMove) return;
      lastPressed = id;
      model.send({ press: id, stamp: model.get("board").stamp });
    });
    buttons.set(id, button);
    return button;
  }

  function showBoard() {
    const { targets, name, description } = model.get("board");
    const hadFocus = layer.contains(document.activeElement);
    const ids = new Set(targets.map((target) => target.id));
    for (const [id, button] of buttons) {
      if (ids.has(id)) continue;
      if (button === document.activeElement) layer.focus({ preventScroll: true });
      button.remove();
      buttons.delete(id);
    }
    targets.forEach((target, index) => {
      const button = buttons.get(target.id) ?? addButton(target.id);
      if (layer.children[index] !== button) layer.insertBefore(button, layer.children[index]);
      button.target = target;
      button.setAttribute("aria-label", target.label);
      Object.assign(button.style, target.style);
    });
    if (hadFocus && !document.activeElement.target) {
      const next = buttons.get(lastPressed) ??
        buttons.get((targets.find((target) => target.primary) ?? targets[0])?.id);
      (next ?? layer).focus({ preventScroll: true });
    }
    layer.setAttribute("aria-label", name);
    position.textContent = description;
  }

  function setAlarm() {
    clearTimeout(timer);
    const [number, milliseconds] = model.get("alarm");
    if (number) timer = setTimeout(() => model.send({ tick: number }), milliseconds);
  }

  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  calm.onchange = () => model.send({ calm: calm.matches });
  calm.onchange();

  model.on("change:board", showBoard);
  model.on("change:alarm", setAlarm);
  model.on("change:announcement", () => { announcer.textContent = model.get("announcement"); });
  showBoard();
  setAlarm();
  return () => { clearTimeout(timer); calm.onchange = null; };
}

export default { render };
