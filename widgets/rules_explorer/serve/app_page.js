// Coming to a page of the app, and leaving it. It shares a scope with page/lost_server.js.

// Voilà ends the kernel at "beforeunload", but only once the page has started, and phones skip that.
let isEnded = false;
addEventListener("beforeunload", () => { isEnded = Boolean(globalThis.jupyterapp?.widgetManager); });
addEventListener("pagehide", () => {
  const { baseUrl, kernelId } = pageConfig();
  if (isEnded || !kernelId) return;
  navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernelId}`, new URLSearchParams({ _xsrf: xsrf() }));
});

// Back may bring the page out of the browser's cache, looking alive without its kernel.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

addEventListener("load", () => {
  const [address, top] = inTab((tab) => JSON.parse(tab.getItem(SCROLLED))) ?? [];
  inTab((tab) => tab.removeItem(SCROLLED));
  if (address === location.href) scrollBack(document.getElementById("rendered_cells"), top);
});
