// Keeps the table and settings across a reload or a change of language, in this tab only.
import { isLarge } from "./box.js";
import { byId } from "./page-data.js";

const TABLE = "fleiss-table";
const SETTINGS = "fleiss-settings";
// Packing a large table waits, so that it does not compete with the first result.
const PACK_AFTER_MS = 1000;

let latest;
let timer;
let pack = null;

export const keepSettings = (settings) => store(SETTINGS, settings);

export function keepTable(table) {
  latest = table;
  clearTimeout(timer);
  pack = null;
  if (!table.files && !isLarge(table.text)) {
    byId("unsaved").hidden = store(TABLE, table) || !table.text;
    return;
  }
  store(TABLE, { text: "" });
  let packing;
  pack = () => (packing ??= keepPacked(table));
  timer = setTimeout(pack, isLarge(table.text) ? PACK_AFTER_MS : 0);
}

/** Resolves once the latest table is stored, or cannot be. */
export const allKept = async () => pack?.();

export async function restored() {
  try {
    const { text, zipped, files } = JSON.parse(sessionStorage.getItem(TABLE) ?? '{"text":""}');
    const settings = JSON.parse(sessionStorage.getItem(SETTINGS) ?? "{}");
    const unpackFile = async ({ name, content }) => ({ name, content: await unpacked(content).arrayBuffer() });
    if (files) return { table: { text: "", files: await Promise.all(files.map(unpackFile)) }, settings };
    return { table: { text: zipped ? await unpacked(zipped).text() : text }, settings };
  } catch {
    return { table: { text: "" }, settings: {} };
  }
}

async function keepPacked(table) {
  const packFile = async ({ name, content }) => ({ name, content: await packed(content) });
  const value = table.files ? { files: await Promise.all(table.files.map(packFile)) } : { zipped: await packed(table.text) };
  if (table === latest) byId("unsaved").hidden = store(TABLE, value);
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
