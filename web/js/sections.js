// The details under the result: a row of tabs, of which at most one is open.
import { byId } from "./page-data.js";
import { fill } from "./patch.js";

const tabs = [...document.querySelectorAll("[data-tab]")];
let offered = [];
let chosen = null;

export const panel = (name) => byId(`section-${name}`);

export const openSection = () => (offered.includes(chosen) ? chosen : null);

export const isOffered = (name) => offered.includes(name);

export function offerSections(names) {
  offered = names;
  show();
}

export function toggleSection(name) {
  chosen = chosen === name ? null : name;
  show();
}

/** The open section stays in sight until its new content comes; the others are emptied. */
export function outdateSections() {
  for (const { dataset } of tabs) {
    panel(dataset.tab).setAttribute("aria-busy", true);
    if (dataset.tab !== openSection()) fill(panel(dataset.tab), "");
  }
}

export function fillSection(name, html) {
  fill(panel(name), html);
  panel(name).setAttribute("aria-busy", false);
}

function show() {
  for (const id of ["details", "save-study"]) byId(id).hidden = !offered.length;
  for (const tab of tabs) {
    const name = tab.dataset.tab;
    tab.hidden = !offered.includes(name);
    tab.setAttribute("aria-expanded", name === openSection());
    panel(name).classList.toggle("open", name === openSection());
    if (tab.hidden) fill(panel(name), "");
  }
}
