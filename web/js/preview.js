// Turning the preview's pages, trying a question's choices in it, and walking its rows by keyboard.
import { byId } from "./page-data.js";
import { ask } from "./requests.js";
import { showPreview } from "./view.js";

// A pointer that only crosses a choice does not try it.
const POINTING_MS = 80;

let latest;
let tried = null;
let timer;

export const changeView = (view) => show({ view }, { fromTop: true });

async function show(request, options) {
  latest = request;
  const reply = await ask({ do: "preview", job: "preview", ...request });
  if (reply && request === latest) showPreview(reply.html, { ...options, isTrial: "trial" in request });
}

function tryChoice(target) {
  const choice = target?.closest?.("[data-trial]")?.dataset.set ?? null;
  if (choice === tried) return;
  tried = choice;
  clearTimeout(timer);
  timer = setTimeout(() => show(choice ? { trial: JSON.parse(choice) } : {}), POINTING_MS);
}

for (const type of ["pointerover", "focusin"]) document.addEventListener(type, ({ target }) => tryChoice(target));
// An answer ends the trial, although the pointer may not move.
document.addEventListener("click", () => tryChoice(null));

byId("preview").addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step || event.altKey || !event.target.matches("select[data-row]")) return;
  event.preventDefault();
  const rows = [...byId("preview").querySelectorAll("select[data-row]")];
  rows[rows.indexOf(event.target) + step]?.focus();
});
