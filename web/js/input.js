// The user's table, and every way of changing it or its settings.
import * as pasteBox from "./box.js";
import { byId, empty, example, filled, mostBytes, words } from "./page-data.js";
import { hasGeneralSettings, present } from "./requests.js";
import { keepTable, restoredTable } from "./tab-storage.js";
import { showFormat } from "./view.js";

const { box } = pasteBox;
// The change that takes back all of a table's settings.
const AFRESH = [[[], null]];
const MOST_UNDONE = 5;

// `{text}`, with `files` while opened files are the source, and `size` where they were too large to load.
let table = { text: "" };
// What the page replaced by itself, which the browser's own undo knows nothing of: `{before, after}`.
const replaced = [];

export async function start() {
  // The user may have been quicker than this script.
  const format = document.querySelector("input[name=format]:checked")?.value;
  if (box.value || format) return use({ text: box.value }, { changes: format && [[["format"], format]] });
  const untouched = table;
  const earlier = await restoredTable();
  if (table !== untouched) return undefined;
  table = earlier;
  showTable();
  return refresh(table.text || table.files ? {} : { changes: AFRESH, prepared: empty });
}

/** Each change is a path in the settings and its new value. `focus` is the id of what then gets the focus. */
export function refresh({ changes, prepared, focus } = {}) {
  const onReply = (reply) => {
    if (table.files && "text" in reply) acceptFiles(reply.text);
    if (focus && reply.state !== "working") byId(focus)?.focus();
  };
  present(table, { changes, prepared, onReply });
}

export function chooseFormat(format) {
  showFormat(format);
  refresh({ changes: [[["format"], format]] });
}

export function loadExample(name) {
  const { text, reply } = example(name);
  replace({ text }, { changes: AFRESH, prepared: hasGeneralSettings() ? undefined : reply });
}

export function clear() {
  replace({ text: "" }, { changes: AFRESH, prepared: empty });
  box.focus();
}

export function undo() {
  const { before } = replaced.pop();
  use(before);
  showTable();
  box.focus();
}

export async function openFiles(list) {
  const chosen = [...list];
  const size = chosen.reduce((total, file) => total + file.size, 0);
  const load = async (file) => ({ name: file.name, content: await (size > mostBytes ? new Blob() : file).arrayBuffer() });
  try {
    const files = await Promise.all(chosen.map(load));
    // The box, and what a reload restores, stay as they are until the files prove to be a table.
    replace({ text: table.text, files, size: size > mostBytes ? size : undefined, isOnTrial: true });
  } catch {
    pasteBox.warn(words.unreadable);
  }
}

box.addEventListener("input", () => {
  if (table.files) remember();
  use({ text: pasteBox.wholeText() });
  if (!pasteBox.isWindow()) pasteBox.note("");
});

// Where the box is a window on a large table, selecting all of it selects the whole table.
box.addEventListener("beforeinput", (event) => {
  if (!pasteBox.isAllOfWindow() || event.inputType.startsWith("history")) return;
  event.preventDefault();
  replace({ text: event.data ?? "" });
});

for (const type of ["copy", "cut"]) {
  box.addEventListener(type, (event) => {
    if (!pasteBox.isAllOfWindow()) return;
    event.preventDefault();
    event.clipboardData.setData("text/plain", pasteBox.wholeText());
    if (type === "cut") replace({ text: "" });
  });
}

box.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text/plain");
  if (!text && event.clipboardData.files.length) return openFiles(event.clipboardData.files);
  if (!pasteBox.isLarge(text) && !pasteBox.isAllOfWindow()) return undefined;
  event.preventDefault();
  return replace({ text: pasteBox.isAllOfWindow() ? text : pasteBox.withPasted(text) });
});

document.addEventListener("keydown", (event) => {
  const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "z";
  if (!isUndo || !canUndo() || event.target.matches("input:not([type=radio], [type=checkbox])")) return;
  event.preventDefault();
  undo();
});

const canUndo = () => replaced.at(-1)?.after.text === table.text;

function remember(after = { text: pasteBox.wholeText() }) {
  // Of several wrong files in a row, or Clear twice, one step back is enough.
  if (table.isOnTrial || !(table.text || table.files)) {
    if (canUndo()) replaced.at(-1).after = after;
  } else {
    replaced.push({ before: table, after });
    replaced.splice(0, replaced.length - MOST_UNDONE);
  }
}

function replace(newTable, options) {
  remember(newTable);
  use(newTable, options);
  showTable();
}

function use(newTable, options) {
  table = newTable;
  byId("undo").hidden = !canUndo();
  if (!table.isOnTrial) keepTable(table);
  refresh(options);
}

function acceptFiles(text) {
  if (!table.isOnTrial && table.text === text) return;
  Object.assign(table, { text, isOnTrial: false });
  keepTable(table);
  showTable();
}

function showTable() {
  pasteBox.show(table.text);
  if (!table.files || table.isOnTrial || pasteBox.isWindow()) return;
  pasteBox.note(filled(words.files, { names: table.files.map((file) => file.name).join(", ") }));
}
