// Ends a page's kernel when the page is left. It is a plain script, as that can be before a module loads.
// Voilà does it at "beforeunload", but only once the page has started, and phones skip that.
{
  let isEnded = false;
  addEventListener("beforeunload", () => { isEnded = Boolean(globalThis.jupyterapp?.widgetManager); });
  addEventListener("pagehide", () => {
    const { baseUrl, kernelId } = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
    const form = new URLSearchParams({ _xsrf: document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "" });
    if (kernelId && !isEnded) navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernelId}`, form);
  });
}
