// Keeps the table and settings across a reload or a change of language, in this tab only.
import { isLarge } from "./box.js";
import { byId } from "./page-data.js";

const TABLE = "fleiss-table";
const MEMORY = "fleiss-memory";
const PLAN = "fleiss-plan";
// Storing a large table waits, so that it does not compete with the first result.
const STORE_AFTER_MS = 1000;

let unstored = null;
let packing;
let timer;

export const keepMemory = (memory) => store(MEMORY, memory);

export const keptMemory = () => stored(MEMORY) ?? {};

export const keepPlan = (settings) => store(PLAN, settings);

export const keptPlan = () => stored(PLAN) ?? {};

export function keepTable(table) {
  [unstored, packing] = [table, undefined];
  clearTimeout(timer);
  if (isLarge(table.text)) timer = setTimeout(allKept, STORE_AFTER_MS);
  else allKept();
}

/** Resolves once the latest table is stored, or cannot be. Text that fits as it is, is stored at once. */
export async function allKept() {
  if (unstored && !unstored.files && store(TABLE, { text: unstored.text })) noteStored(true);
  if (unstored) await (packing ??= keepPacked(unstored));
}

export async function restoredTable() {
  const { text = "", zipped, files } = stored(TABLE) ?? {};
  const unpackFile = async ({ name, content }) => ({ name, content: await unpacked(content).arrayBuffer() });
  try {
    if (files) return { text: "", files: await Promise.all(files.map(unpackFile)) };
    return { text: zipped ? await unpacked(zipped).text() : text };
  } catch {
    return { text: "" };
  }
}

addEventListener("pagehide", allKept);
addEventListener("beforeunload", (event) => {
  allKept();
  // The browser then asks whether to leave.
  if (unstored?.text || unstored?.files) event.preventDefault();
});

function noteStored(isStored) {
  byId("unsaved").hidden = isStored || !(unstored.text || unstored.files);
  if (isStored) unstored = null;
  else store(TABLE, {});
}

async function keepPacked(table) {
  const packFile = async ({ name, content }) => ({ name, content: await packed(content) });
  const value = table.files ? { files: await Promise.all(table.files.map(packFile)) } : { zipped: await packed(table.text) };
  if (table === unstored) noteStored(store(TABLE, value));
}

function stored(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key));
  } catch {
    return null;
  }
}

function store(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

async function packed(content) {
  const blob = new Blob([content]);
  let offset = 0;
  // In slices with a pause between them, because compression runs on the page's own thread.
  const slices = new ReadableStream({
    async pull(controller) {
      await new Promise((resolve) => setTimeout(resolve));
      controller.enqueue(new Uint8Array(await blob.slice(offset, (offset += 2 ** 18)).arrayBuffer()));
      if (offset >= blob.size) controller.close();
    },
  });
  const zipped = await new Response(slices.pipeThrough(new CompressionStream("gzip"))).blob();
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(reader.result.split(",")[1]));
    reader.readAsDataURL(zipped);
  });
}

function unpacked(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}
