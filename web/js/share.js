// The clipboard and downloads.
import { warn } from "./box.js";
import { byId, words } from "./page-data.js";
import { isPlanning, planned } from "./plan.js";
import { ask, upToDate } from "./requests.js";
import { isDone, say } from "./view.js";

const PNG_SCALE = 3;
const CONFIRMATION_MS = 1500;

const dialog = byId("copy-by-hand");
dialog.querySelector("button").addEventListener("click", () => dialog.close());

/** A click while the result is being replaced waits for the new one: an old text must not reach anybody's paper. */
export async function copy(clicked) {
  const current = successor(clicked);
  const forms = { "text/plain": ({ copy: text }) => text };
  if ("rich" in clicked.dataset) forms["text/html"] = ({ rich }) => `<meta charset="utf-8">${rich}`;
  const blob = async (type) => new Blob([forms[type]((await current).dataset)], { type });
  try {
    // The contents are promised, because Safari allows no waiting between the click and the write.
    await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(Object.keys(forms).map((type) => [type, blob(type)])))]);
    confirm(await current);
  } catch {
    if (await current) offerByHand((await current).dataset.copy);
  }
}

/** The button that holds the text for the present input, or nothing if that input has no result. */
async function successor(button) {
  if (isPlanning()) await planned();
  else if (isDone() && !button.closest("[aria-busy=true]")) return button;
  else if (!(await upToDate())) return null;
  return byId(button.id);
}

function confirm(button) {
  button.dataset.confirmation = words.copied;
  say(words.copied);
  setTimeout(() => delete button.dataset.confirmation, CONFIRMATION_MS);
}

function offerByHand(text) {
  dialog.showModal();
  Object.assign(dialog.querySelector("textarea"), { value: text }).select();
}

export async function download(button) {
  const { download: kind, name } = button.dataset;
  button.setAttribute("aria-busy", true);
  const bytes = (await upToDate()) && (await ask({ do: "download", kind, job: name }));
  button.removeAttribute("aria-busy");
  if (bytes?.state === "problem") warn(bytes.spoken);
  if (!bytes || bytes.state) return;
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
