// The user's table and settings, and every way of changing them.
import * as pasteBox from "./box.js";
import { byId, empty, example, filled, mostBytes, tableSettings, words } from "./page-data.js";
import { present } from "./requests.js";
import { keepSettings, keepTable, restored } from "./tab-storage.js";
import { say, showFormat } from "./view.js";

const { box } = pasteBox;
// `{text}`, with `files` while opened files are the source, and `size` where they were too large to load.
let table = { text: "" };
let settings = {};
let undone = null;
let isReplacing = false;

export async function start() {
  // The user may have been quicker than this script.
  const format = document.querySelector("input[name=format]:checked")?.value;
  if (box.value || format) return use({ text: box.value }, format ? { format } : {}, { isTyped: true });
  const untouched = table;
  const earlier = await restored();
  return table === untouched && use(earlier.table, earlier.settings, { isStored: true });
}

export function refresh({ prepared, focus } = {}) {
  const onReply = (reply) => {
    showOpenedText(reply);
    if (focus && reply.state === "done") byId(focus)?.focus();
  };
  keepSettings(settings);
  const isEmpty = !table.files && !table.text;
  if (settings.format || isEmpty) showFormat(settings.format ?? "");
  present(table, settings, { prepared: isEmpty ? empty : prepared, onReply });
}

/** Replaces whole settings; null unsets one. `focus` is the id of what gets the focus in the new result. */
export function change(changes, focus) {
  settings = Object.fromEntries(Object.entries({ ...settings, ...changes }).filter(([, value]) => value !== null));
  refresh({ focus });
}

export function changeAt([name, ...path], value) {
  const set = (inner, [key, ...rest]) => (key === undefined ? value : { ...inner, [key]: set(inner?.[key], rest) });
  change({ [name]: value === "" && !path.length ? null : set(settings[name], path) });
}

export function loadExample(name) {
  const { text, reply } = example(name);
  const lasting = lastingSettings();
  replace({ text }, lasting, { prepared: Object.keys(lasting).length ? undefined : reply });
}

export function clear() {
  replace({ text: "" }, lastingSettings());
  box.focus();
}

export function undo() {
  use(undone.table, undone.settings);
  box.focus();
}

export async function openFiles(list) {
  const chosen = [...list];
  const size = chosen.reduce((total, file) => total + file.size, 0);
  const load = async (file) => ({ name: file.name, content: size > mostBytes ? "" : await file.arrayBuffer() });
  let files;
  try {
    files = await Promise.all(chosen.map(load));
  } catch {
    pasteBox.note(words.unreadable);
    say(words.unreadable);
    return;
  }
  // The box keeps its text until the file proves to be a table.
  replace({ text: pasteBox.wholeText(), files, size: size > mostBytes ? size : undefined }, settingsForNewTable());
}

box.addEventListener("beforeinput", () => {
  isReplacing = pasteBox.isAllSelected();
});

box.addEventListener("input", () => {
  if (isReplacing && (pasteBox.isWindow() || table.files)) {
    replace({ text: box.value }, settingsForNewTable());
  } else {
    use({ text: pasteBox.wholeText() }, isReplacing ? settingsForNewTable() : settings, { isTyped: true });
  }
  isReplacing = false;
});

box.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text/plain");
  if (!text && event.clipboardData.files.length) return openFiles(event.clipboardData.files);
  if (!pasteBox.isLarge(text)) return undefined;
  event.preventDefault();
  if (pasteBox.isAllSelected()) return replace({ text }, settingsForNewTable());
  return replace({ text: pasteBox.withPasted(text) }, settings);
});

function lastingSettings() {
  return Object.fromEntries(Object.entries(settings).filter(([name]) => !tableSettings.includes(name)));
}

/** People often choose the format first and paste second, so the toggle outlives the table. */
function settingsForNewTable() {
  const isOnToggle = [...document.getElementsByName("format")].some((radio) => radio.value === settings.format);
  return isOnToggle ? { ...lastingSettings(), format: settings.format } : lastingSettings();
}

function replace(newTable, newSettings, options) {
  const earlier = table.text || table.files ? { table, settings } : undone;
  use(newTable, newSettings, options);
  undone = earlier;
  byId("undo").hidden = !undone;
}

function use(newTable, newSettings, { prepared, isTyped, isStored } = {}) {
  [table, settings, undone] = [newTable, newSettings, null];
  byId("undo").hidden = true;
  if (!isTyped) pasteBox.show(table.text);
  if (table.files) noteFiles();
  else if (!pasteBox.isWindow()) pasteBox.note("");
  if (!isStored) keepTable(table.size ? { text: table.text } : table);
  refresh({ prepared });
}

function showOpenedText(reply) {
  const isTable = typeof reply.text === "string" || reply.format;
  if (!table.files || !("text" in reply) || !isTable) return;
  table.text = reply.text ?? "";
  pasteBox.show(table.text);
  if (!table.text) noteFiles();
}

function noteFiles() {
  pasteBox.note(filled(words.files, { names: table.files.map((file) => file.name).join(", ") }));
}
