// The planning view, which takes the calculator's place while the address ends in #plan.
import { byId } from "./page-data.js";
import { fill } from "./patch.js";
import { call } from "./python.js";
import { keepPlan, keptPlan } from "./tab-storage.js";
import { atRest, setFault } from "./view.js";

const view = byId("plan-view");
let settings = keptPlan();
let latest = Promise.resolve();

export const isPlanning = () => location.hash === "#plan";

/** Resolves once the view answers the latest settings. */
export const planned = () => latest;

export function changePlan(changes) {
  settings = { ...settings, ...Object.fromEntries(changes.map(([[name], value]) => [name, value])) };
  refreshPlan();
}

export function planFrom(pilot) {
  settings = pilot;
  location.hash = "plan";
}

function refreshPlan() {
  keepPlan(settings);
  view.setAttribute("aria-busy", true);
  latest = answer(settings);
}

async function answer(asked) {
  try {
    const { html } = await call({ do: "plan", settings: asked, lang: document.documentElement.lang }, [], { needs: "rest" });
    await atRest();
    if (asked !== settings) return;
    fill(view, html);
    view.setAttribute("aria-busy", false);
  } catch (error) {
    // The calculator's view is where failures are explained.
    if (error.kind === "error") setFault();
    location.hash = "";
  }
}

function route(event) {
  byId("plan").hidden = !isPlanning();
  document.body.classList.toggle("planning", isPlanning());
  if (isPlanning()) refreshPlan();
  if (!event) return;
  scrollTo(0, 0);
  byId(isPlanning() ? "plan-title" : "output-title").focus({ preventScroll: true });
}

addEventListener("hashchange", route);
route();
