// Connects the page's events to what they do.
import { onStatus, restart } from "./python.js";
import { selectLine } from "./box.js";
import * as input from "./input.js";
import { byId } from "./page-data.js";
import { ask, forgetPython, openFold } from "./requests.js";
import { copy, download } from "./share.js";
import { allKept } from "./tab-storage.js";
import * as view from "./view.js";

// A result that is being replaced must not reach anybody's paper.
const whenDone = (action) => (button) => view.isDone() && action(button);

const CLICKS = {
  "[data-example]": ({ dataset }) => input.loadExample(dataset.example),
  "#open-file": () => byId("file").click(),
  "#clear": input.clear,
  "#undo": input.undo,
  "#retry": retry,
  "input[name=format]": ({ value }) => input.change({ format: value }),
  "[data-set]": ({ dataset }) => input.change(JSON.parse(dataset.set), dataset.focus),
  "[data-line]": ({ dataset }) => selectLine(Number(dataset.line)),
  "[data-page]": turnPage,
  "[data-copy]": whenDone(copy),
  "[data-download]": whenDone(download),
  "nav a": changeLanguage,
};

document.addEventListener("click", (event) => {
  for (const [selector, action] of Object.entries(CLICKS)) {
    const target = event.target.closest(selector);
    if (target) action(target, event);
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.id === "file" && target.files.length) {
    input.openFiles(target.files);
    target.value = "";
  } else if (target.dataset.path) {
    input.changeAt(JSON.parse(target.dataset.path), target.type === "checkbox" ? target.checked : target.value);
  }
});

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") input.openFiles(event.dataTransfer.files);
  });
}

for (const fold of view.folds) fold.addEventListener("toggle", () => fold.open && openFold(fold));

addEventListener("beforeprint", () => {
  const working = document.querySelector("[data-section=working]");
  const wasOpen = working.open;
  working.open = true;
  addEventListener("afterprint", () => (working.open = wasOpen), { once: true });
});

async function turnPage({ dataset }) {
  const reply = await ask({ do: "preview", page: Number(dataset.page), flagged: "flagged" in dataset, job: "preview" });
  if (reply) view.showPreview(reply.html, { fromTop: true });
}

async function changeLanguage(link, event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await allKept();
  location.assign(link.href);
}

function retry() {
  restart();
  forgetPython();
  input.refresh();
}

onStatus(view.setPython);
input.start();
