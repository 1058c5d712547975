// A student's download is made here, from the store, so that it holds what is typed on the screen
// and what other tabs answered, with or without a server. See course/student/work.py.

import { define } from "./elements.js";
import { store } from "./store.js";

function asCsv(rows, formula) {
  const cell = (value) => {
    // 58.313 gets another digit, since in some countries it would read as 58313.
    if (typeof value === "number") return String(value).replace(/^[1-9]\d*\.\d{3}$/, "$&0");
    const text = (value ?? "").replace(formula, "$1'");
    return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return "\ufeff" + rows.map((cells) => cells.map(cell).join(",") + "\r\n").join("");
}

function rowsOnScreen(prefix) {
  const rows = new Map(store.under(`${prefix}row/`));
  const hints = new Map(store.under(`${prefix}hints/`));
  for (const [question, text, at] of store.under(`${prefix}typed/`)) {
    const row = rows.get(question) ?? { question, time: "", hints: hints.get(question) };
    const value = text.trim();
    if (!value) continue;
    const time = [row.time, new Date(at).toISOString()].sort()[1];
    const change = value === (row.typed || String(row.value)) ? {} : { value, typed: "", tries: (row.tries ?? 0) + 1 };
    rows.set(question, { ...row, ...change, time });
  }
  return [...rows.values()].map((row) => row.typed === String(row.value) ? { ...row, typed: "" } : row);
}

define("hand-in", (place, signal) => {
  const { prefix, work, stem, columns, formula } = place.dataset;
  place.querySelector("a").addEventListener("click", ({ currentTarget: link }) => {
    const typedName = document.querySelector(`.rx-name-for-${stem} input`)?.value.trim();
    const student = store.entries[`${prefix}name`]?.[1] || typedName || work;
    const names = columns.split(",");
    const rows = rowsOnScreen(prefix).map((row) => names.map((name) => ({ ...row, student, work })[name]));
    URL.revokeObjectURL(link.href);
    link.href = URL.createObjectURL(new Blob([asCsv([names, ...rows], new RegExp(formula, "g"))]));
    link.download = `${stem}-${student.match(/[\p{L}\p{N}]+/gu)?.join("-") ?? work}.csv`;
  }, { signal });
});

addEventListener("keyup", ({ key, target }) => {
  if (key === "Enter" && target.matches("input")) {
    target.closest(".rx-answer")?.querySelector(".rx-primary").click();
  }
}, true);
