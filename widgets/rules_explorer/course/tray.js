// Files go to the kernel one to a message, since a server limits the size of each.

function render({ model, el }) {
  let askedHere = false; // of two open pages, only the one that was clicked downloads
  const noteClick = () => { askedHere = true; };
  document.addEventListener("click", noteClick, true);
  model.on("msg:custom", ({ name }, parts) => {
    if (!askedHere) return;
    askedHere = false;
    const href = URL.createObjectURL(new Blob(parts));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });

  if (model.get("label")) {
    const zone = Object.assign(document.createElement("label"), { className: "rx-tray" });
    const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
    zone.append(model.get("label"), input);
    el.append(zone);
    const send = async (files) => {
      for (const file of files) {
        const content = await file.slice(0, model.get("most_bytes")).arrayBuffer();
        model.send({ name: file.name, last: file === files.at(-1) }, undefined, [content]);
      }
      input.value = "";
    };
    input.addEventListener("change", () => send([...input.files]));
    for (const type of ["dragover", "drop"]) {
      zone.addEventListener(type, (event) => {
        event.preventDefault();
        event.stopPropagation(); // JupyterLab refuses drops on a notebook
        if (type === "drop") send([...event.dataTransfer.files]);
      });
    }
  }
  return () => document.removeEventListener("click", noteClick, true);
}

export default { render };
