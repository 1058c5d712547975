// Put into every page before it loads. It times from inside the page, so the driver adds nothing.

(() => {
  let watch = null;
  let busy = 0; // requests that the kernel has begun and not finished
  const stir = () => { if (watch) watch.calm = 0; };

  window.WebSocket = class extends WebSocket {
    constructor(...given) {
      super(...given);
      if (!this.url.includes("/api/kernels/")) return;
      this.addEventListener("message", ({ data }) => {
        const size = data.byteLength ?? data.length;
        if (size < 2000) {
          const text = typeof data === "string" ? data : new TextDecoder().decode(data);
          const state = text.match(/"execution_state": ?"(busy|idle)"/)?.[1];
          if (state) busy = Math.max(0, busy + (state === "busy" ? 1 : -1));
          if (state === "idle" && watch) watch.answered = true;
        }
        if (watch) { watch.bytes += size; watch.messages += 1; }
        stir();
      });
    }
  };

  // ipycanvas paints out of sight, and then copies the picture to the canvas on the page.
  const { drawImage } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.drawImage = function (...given) {
    drawImage.apply(this, given);
    if (watch?.root.contains(this.canvas)) watch.touched();
  };

  function looks(element) {
    if (!(element instanceof HTMLCanvasElement)) return element.innerHTML;
    const { data } = element.getContext("2d").getImageData(0, 0, element.width, element.height);
    return new Uint32Array(data.buffer).reduce((sum, pixel) => (Math.imul(sum, 31) + pixel) | 0, 0);
  }

  // Wait until nothing is awaited, and nothing has happened for so many turns of 20 ms.
  async function rest(turns, awaited) {
    const giveUp = performance.now() + 60000;
    while (awaited() || watch.calm++ < turns) {
      if (performance.now() > giveUp) throw new Error("The page never came to rest.");
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
  }

  // Watch `root` from the next input on. With `parts`, only a change in their looks counts.
  // With `firstOnly`, the watch ends at the first change.
  window.startWatch = async (root, parts, firstOnly) => {
    const look = () => [...root.querySelectorAll(parts)].map(looks).join();
    const mine = watch = { root, bytes: 0, messages: 0, calm: 0, changes: [] };
    mine.touched = () => {
      stir();
      if (!mine.began || mine.waiting || (firstOnly && mine.changes.length)) return;
      mine.waiting = true;
      // A message posted from an animation frame arrives once that frame has been painted.
      requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = () => {
          const now = performance.now(), seen = parts ? look() : now;
          if (seen !== mine.seen) mine.changes.push(now);
          [mine.seen, mine.waiting] = [seen, false];
        };
        channel.port2.postMessage(0);
      });
    };
    mine.observer = new MutationObserver((records) => {
      const inParts = ({ target }) => (target.closest ? target : target.parentElement)?.closest(parts);
      if (!parts || records.some(inParts)) mine.touched();
    });
    mine.observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: !!parts });
    // The end of an earlier animation must not pass for the answer to this input.
    await rest(5, () => busy);
    Object.assign(mine, { bytes: 0, messages: 0, answered: false, seen: parts && look() });
  };

  for (const type of ["pointerup", "keydown"]) {
    addEventListener(type, (event) => { if (watch) watch.began ??= event.timeStamp; }, true);
  }

  window.endWatch = async (turns) => {
    await rest(turns, () => busy || !watch.answered || watch.waiting);
    const { began, changes, bytes, messages, observer } = watch;
    observer.disconnect();
    watch = null;
    return { changes: changes.map((time) => time - began), bytes, messages };
  };
})();
