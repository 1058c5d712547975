// A student's download is made here, from the store, so that it holds what is typed on the screen
// and what other tabs answered, with or without a server. See course/student/work.py.

import { define, element } from "./elements.js";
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

// The form that course/markbook/hand_in_lines.py reads.
function asLine(student, lesson, work, rows) {
  const answers = rows.filter((row) => !row.trial), trials = new Map();
  for (const { question, rule, seed, value } of rows.filter((row) => row.trial).sort((a, b) => a.trial - b.trial)) {
    const key = `${question} ${rule}`;
    trials.set(key, [question, rule, seed, [...(trials.get(key)?.[3] ?? []), value]]);
  }
  const time = answers.map((row) => row.time).sort().at(-1) ?? "";
  const given = answers.map((row) => [row.question, row.value, row.typed ?? "", row.tries ?? null, row.hints ?? null]);
  const bytes = new TextEncoder().encode(JSON.stringify([student, Number(lesson), work, time, given, [...trials.values()]]));
  const data = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))
    .replaceAll("+", "-").replaceAll("/", "+").replaceAll("=", "");
  const check = [...data].reduce((hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 0x01000193), 0x811c9dc5);
  return `${student}: RX1=${data}=${(check >>> 0).toString(16).padStart(8, "0")}`;
}

define("hand-in", (place, signal) => {
  const { prefix, work, stem, columns, formula } = place.dataset;
  const named = () => store.entries[`${prefix}name`]?.[1] || document.querySelector(`.rx-name-for-${stem} input`)?.value.trim();
  place.querySelector("button")?.addEventListener("click", ({ currentTarget: button }) => {
    const status = place.querySelector("[role=status]");
    place.querySelector("textarea")?.remove();
    if (!named()) return void (status.textContent = button.dataset.nameless);
    const box = element(place, "textarea", { readonly: "", dir: "ltr", rows: 3, "aria-label": button.textContent });
    box.value = asLine(named(), stem.replace("lesson-", ""), work, rowsOnScreen(prefix));
    box.select(); // navigator.clipboard is missing over plain HTTP
    status.textContent = document.execCommand("copy") ? button.dataset.done : button.dataset.failed;
  }, { signal });
  place.querySelector("a").addEventListener("click", ({ currentTarget: link }) => {
    const student = named() || work;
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
