// See files.py. Files go to the kernel one to a message, since a server limits the size of each.

import { define } from "./elements.js";

define("picker", (picker, signal, line) => {
  const input = picker.querySelector("input");
  const send = async (given) => {
    const files = [...given].slice(0, input.multiple ? undefined : 1);
    for (const file of files) {
      const content = await file.slice(0, Number(picker.dataset.most)).arrayBuffer();
      line.send({ name: file.name, last: file === files.at(-1) }, undefined, [content]);
    }
    input.value = ""; // so that the same file can be chosen again once it is mended
  };
  input.addEventListener("change", () => send(input.files), { signal });
  send(input.files); // chosen before this script had started
  for (const type of ["dragover", "drop"]) {
    picker.addEventListener(type, (event) => {
      event.preventDefault();
      event.stopPropagation(); // JupyterLab refuses drops on a notebook
      if (type === "drop") send(event.dataTransfer.files);
    }, { signal });
  }
});
