// A button that copies the link beside it. See addresses.py.

import { define } from "./elements.js";

define("copy", (holder, signal) => {
  const [link, button, status] = ["a", "button", "[role=status]"].map((it) => holder.querySelector(it));
  button.addEventListener("click", () => {
    // navigator.clipboard is missing over plain HTTP, as on a school's own network.
    getSelection().selectAllChildren(link);
    const plainText = (event) => {
      event.clipboardData.setData("text/plain", link.href);
      event.preventDefault();
      event.stopPropagation();
    };
    addEventListener("copy", plainText, true);
    status.textContent = document.execCommand("copy") ? holder.dataset.done : holder.dataset.failed;
    removeEventListener("copy", plainText, true);
  }, { signal });
});
