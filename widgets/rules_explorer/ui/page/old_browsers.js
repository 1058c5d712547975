// Runs first, and in the oldest JavaScript, so that any browser can read it.
// It supplies what phones from 2022 and 2023 lack. An older one is told that it is too old.
function greetOldBrowser(tooOld) {
  if (!(window.HTMLDialogElement && window.structuredClone && [].at)) {
    var notice = document.createElement("p");
    notice.setAttribute("role", "alert");
    notice.setAttribute("dir", "auto");
    notice.style.cssText = "padding: 24px; background: #ffc83d; color: #000; font: 20px sans-serif";
    notice.textContent = tooOld;
    document.body.insertBefore(notice, document.body.firstChild);
    return window.stop();
  }
  AbortSignal.timeout = AbortSignal.timeout || function (milliseconds) {
    var timer = new AbortController();
    setTimeout(function () { timer.abort(); }, milliseconds);
    return timer.signal;
  };
  AbortSignal.any = AbortSignal.any || function (signals) {
    var first = new AbortController();
    signals.forEach(function (signal) {
      if (signal.aborted) first.abort(signal.reason);
      signal.addEventListener("abort", function () { first.abort(signal.reason); });
    });
    return first.signal;
  };
}
