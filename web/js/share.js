// The clipboard and downloads.
import { byId, words } from "./page-data.js";
import { ask } from "./requests.js";
import { say } from "./view.js";

const PNG_SCALE = 3;
const CONFIRMATION_MS = 1500;

const dialog = byId("copy-by-hand");
dialog.querySelector("button").addEventListener("click", () => dialog.close());

export async function copy(button) {
  const { copy: text, rich } = button.dataset;
  const forms = { "text/plain": text, ...(rich && { "text/html": `<meta charset="utf-8">${rich}` }) };
  try {
    const blobs = Object.entries(forms).map(([type, content]) => [type, new Blob([content], { type })]);
    await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
  } catch {
    dialog.showModal();
    Object.assign(dialog.querySelector("textarea"), { value: text }).select();
    return;
  }
  button.dataset.confirmation = words.copied;
  say(words.copied);
  setTimeout(() => delete button.dataset.confirmation, CONFIRMATION_MS);
}

export async function download(button) {
  const { download: kind, name, whole } = button.dataset;
  button.setAttribute("aria-busy", true);
  const bytes = await ask({ do: "download", kind, whole: whole !== undefined, job: name });
  button.removeAttribute("aria-busy");
  if (!bytes) return;
  const file = name.endsWith(".png") ? await asPng(bytes) : new Blob([bytes], { type: "application/octet-stream" });
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function asPng(svg) {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode();
  const size = { width: image.width * PNG_SCALE, height: image.height * PNG_SCALE };
  const canvas = Object.assign(document.createElement("canvas"), size);
  canvas.getContext("2d").drawImage(image, 0, 0, size.width, size.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
