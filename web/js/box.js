// The paste box. A textarea takes seconds over a large text, so it then shows only a window on it.
import { byId, filled, words } from "./page-data.js";

const MOST_LINES = 2000;
const MOST_LETTERS = 200_000;
const WINDOW_LINES = 200;

export const box = byId("data");
let before = "";
let after = "";
let windowStart = 1;

export const wholeText = () => before + box.value + after;

/** A selection by mouse often misses the last line break. */
export const isAllOfWindow = () =>
  isWindow() && !(box.value.slice(0, box.selectionStart) + box.value.slice(box.selectionEnd)).trim();

export const isLarge = (text) => text.length > MOST_LETTERS || lineOffset(text, MOST_LINES) < text.length;

export function show(text, fromLine = 1) {
  const large = isLarge(text);
  windowStart = large ? fromLine : 1;
  const start = lineOffset(text, windowStart);
  const end = large ? Math.min(lineOffset(text, WINDOW_LINES + 1, start), start + MOST_LETTERS) : text.length;
  [before, box.value, after] = [text.slice(0, start), text.slice(start, end), text.slice(end)];
  box.scrollTo(0, 0);
  if (large) setTimeout(noteWindow); // once Python has the table
  else note("");
}

function noteWindow() {
  if (!isWindow()) return;
  const count = (lines) => lines.toLocaleString(document.documentElement.lang);
  const [last, total] = [windowStart + lineCount(box.value) - 1, lineCount(wholeText())];
  note(filled(words.window, { first: count(windowStart), last: count(last), total: count(total) }));
}

/** The whole text as it would be with `pasted` in place of the selection. */
export const withPasted = (pasted) =>
  before + box.value.slice(0, box.selectionStart) + pasted + box.value.slice(box.selectionEnd) + after;

export function note(text) {
  byId("source-note").textContent = text || "";
  byId("source-note").hidden = !text;
}

export function warn(text) {
  note(text);
  byId("spoken").textContent = text;
  byId("source-note").scrollIntoView({ block: "nearest" });
}

export const isWindow = () => Boolean(before || after);

export function selectLine(line) {
  if (isWindow()) show(wholeText(), Math.max(1, line - 5));
  const shownLine = line - windowStart + 1;
  const start = lineOffset(box.value, shownLine);
  const end = box.value.indexOf("\n", start);
  box.focus();
  box.setSelectionRange(start, end < 0 ? box.value.length : end);
  box.scrollTop = (shownLine - 4) * parseFloat(getComputedStyle(box).lineHeight);
  box.scrollIntoView({ block: "nearest" });
}

function lineOffset(text, line, from = 0) {
  let offset = from;
  for (let passed = 1; passed < line; passed += 1) {
    offset = text.indexOf("\n", offset) + 1;
    if (!offset) return text.length;
  }
  return offset;
}

function lineCount(text) {
  let lines = 0;
  for (let offset = 0; offset < text.length; lines += 1) offset = lineOffset(text, 2, offset);
  return lines;
}
