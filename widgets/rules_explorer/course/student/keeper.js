// Keeps a student's work in this browser, where it outlives the server.
//
// Every open page writes under a key of its own, so that two pages never overwrite each other.

const PATIENCE = 8000; // milliseconds without a reply before the student is told
const DOWNLOAD_PATIENCE = 1500;

export default () => {
  const page = Math.random().toString(36).slice(2);
  let found = []; // what was in the store when this page opened

  const prefix = (model) => `rules-explorer/${model.get("shelf")}/`;

  function store(model, key, record) {
    try {
      localStorage.setItem(prefix(model) + key, JSON.stringify({ ...record, at: Date.now() }));
      return true;
    } catch {
      model.send({ unsaved: true });
      return false;
    }
  }

  function initialize({ model }) {
    model.on("change:saved", () => {
      const { work, csv } = model.get("saved");
      if (!store(model, `${work}/${page}`, { work, csv })) return;
      // Older copies of this work are part of the new one, unless their page has gone on since.
      for (const [key, text] of found) {
        const isOlder = key.startsWith(`${prefix(model)}${work}/`) && !key.endsWith(page);
        if (isOlder && localStorage.getItem(key) === text) localStorage.removeItem(key);
      }
    });
  }

  function render({ model, el }) {
    const listening = new AbortController();
    const listen = (type, handle) =>
      document.addEventListener(type, handle, { capture: true, signal: listening.signal });
    const answerBox = (event) => event.target.closest?.(`.rx-in-${model.get("shelf")} .rx-answer`);

    // What is typed after the server has gone must not be lost either.
    listen("input", (event) => {
      const question = answerBox(event)?.className.match(/rx-question-(\w+)/)[1];
      const work = model.get("work");
      if (question) {
        store(model, `draft/${work}/${question}`, { work, question, text: event.target.value });
      }
    });
    listen("keyup", (event) => {
      if (event.key === "Enter" && event.target.matches("input")) {
        answerBox(event)?.querySelector(".rx-primary").click();
      }
    });

    const notice = Object.assign(document.createElement("p"), { className: "rx-silence" });
    notice.setAttribute("role", "alert");
    notice.textContent = model.get("silence");
    let timer = null;
    listen("click", (event) => {
      if (timer || !event.target.closest?.(".rx-course button")) return;
      timer = setTimeout(() => document.body.append(notice), PATIENCE);
      model.send({ ping: true });
    });
    // An answer that was left a moment ago may still be on its way into the file.
    let download = null;
    listen("click", (event) => {
      const place = event.target.closest?.("a[download]")?.closest(".rx-hand-in");
      if (!place?.closest(`.rx-in-${model.get("shelf")}`)) return;
      event.preventDefault();
      event.stopPropagation();
      const waiting = setTimeout(() => download?.(), DOWNLOAD_PATIENCE);
      download = () => {
        download = clearTimeout(waiting);
        const href = URL.createObjectURL(new Blob([model.get("saved").csv]));
        const name = place.querySelector("a").download;
        Object.assign(document.createElement("a"), { href, download: name }).click();
      };
      model.send({ ping: "download" });
    });
    const answered = (reply) => {
      if (reply?.ping === "download") setTimeout(() => download?.(), 50); // after the changes
      clearTimeout(timer);
      timer = null;
      notice.remove();
    };
    model.on("msg:custom", answered);

    try {
      found = Object.entries(localStorage).filter(([key]) => key.startsWith(prefix(model)));
    } catch {
      model.send({ unsaved: true });
    }
    model.send({ stored: found.map(([, text]) => text), query: location.search });
    return () => { listening.abort(); answered(); };
  }

  return { initialize, render };
};
