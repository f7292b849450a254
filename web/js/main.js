// Connects the page's events to what they do.
import { onStatus, restart } from "./python.js";
import { selectLine } from "./box.js";
import * as input from "./input.js";
import { byId } from "./page-data.js";
import { changePlan, planFrom } from "./plan.js";
import { changeView } from "./preview.js";
import { forgetPython, prepareSection } from "./requests.js";
import { openSection, panel, toggleSection } from "./sections.js";
import { copy, download } from "./share.js";
import { allKept } from "./tab-storage.js";
import { setPython } from "./view.js";

const CLICKS = {
  "[data-example]": ({ dataset }) => input.loadExample(dataset.example),
  "#open-file": () => byId("file").click(),
  "#clear": input.clear,
  "#undo": input.undo,
  "#retry": retry,
  "input[name=format]": ({ value }) => input.chooseFormat(value),
  "[data-set]": (button) => choose(button, button.dataset.set),
  "[data-changes]": (control) => change(control, JSON.parse(control.dataset.changes)),
  "[data-line]": ({ dataset }) => selectLine(Number(dataset.line)),
  "[data-view]": ({ dataset }) => changeView(JSON.parse(dataset.view)),
  "[data-plan]": ({ dataset }) => planFrom(JSON.parse(dataset.plan)),
  "[data-tab]": turnTo,
  "[data-copy]": copy,
  "[data-download]": download,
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
  } else if (target.name === "measure") {
    choose(target, target.selectedOptions[0].dataset.choice);
  } else if (target.dataset.path) {
    change(target, [[JSON.parse(target.dataset.path), target.type === "checkbox" ? target.checked : target.value]]);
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

function choose(control, settings) {
  change(control, Object.entries(JSON.parse(settings)).map(([name, value]) => [[name], value]));
}

function change(control, changes) {
  if (control.closest("#plan")) changePlan(changes);
  else input.refresh({ changes, focus: control.dataset.focus });
}

function turnTo({ dataset }) {
  toggleSection(dataset.tab);
  prepareSection(openSection());
  if (panel(dataset.tab).getBoundingClientRect().top > 0.8 * innerHeight) scrollBy(0, innerHeight / 3);
}

async function changeLanguage(link, event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await allKept();
  location.assign(link.href + location.hash);
}

function retry() {
  restart();
  forgetPython();
  input.refresh();
}

onStatus(setPython);
input.start();
