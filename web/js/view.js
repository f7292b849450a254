// Puts Python's replies on the page, and keeps the page's state true.
import { byId, words } from "./page-data.js";
import { fill } from "./patch.js";
import { offerSections } from "./sections.js";

// A list that drops down swallows the pointer's release.
const LONGEST_PRESS_MS = 600;

let answer = "empty";
let python = "loading";
let failure = null;
let press;

addEventListener("pointerdown", () => {
  press = new Promise((resolve) => {
    addEventListener("pointerup", () => setTimeout(resolve), { once: true });
    setTimeout(resolve, LONGEST_PRESS_MS);
  });
});

/** Resolves when the page may change: a control that moves between press and release loses its click. */
export const atRest = () => press;

/** `state` is "empty", "working", "problem" or "done". */
export function setAnswer(state) {
  answer = state;
  if (state === "working") byId("working").removeAttribute("value");
  if (python !== "failed") failure = null;
  showState();
}

export function setPython({ phase, fraction, kind }) {
  python = phase;
  failure = phase === "failed" ? kind : null;
  byId("start-progress").value = fraction ?? 0;
  showState();
}

export function setFault() {
  failure ??= "error";
  showState();
}

export const isDone = () => answer === "done";

export function showReply(reply) {
  if ("preview" in reply) {
    showPreview(reply.preview);
    fill(byId("asking"), reply.asking);
    showFormat(reply.format);
    offerSections(reply.sections);
  }
  if ("result" in reply) fill(byId("result"), reply.result);
  if (reply.state === "working") return showProgress(reply);
  say(reply.spoken ?? "");
  return setAnswer(reply.state);
}

export function showProgress({ progress }) {
  if (progress !== undefined) byId("working").value = progress;
}

/** Takes down a result that belongs to other data. */
export function withdrawResult() {
  const waiting = Object.assign(document.createElement("p"), { className: "placeholder" });
  waiting.textContent = `${words.computing}…`;
  fill(byId("result"), failure ? "" : waiting.outerHTML);
  fill(byId("asking"), "");
  byId("preview").className = "stale";
  if (!failure) return;
  fill(byId("preview"), "");
  offerSections([]);
}

export function showPreview(html, { fromTop = false, isTrial = false } = {}) {
  byId("preview").className = isTrial ? "trial" : "";
  const headers = () => [...byId("preview").querySelectorAll("thead .name")].map((name) => name.textContent).join();
  const firstBad = () => byId("preview").querySelector("tr.problem");
  const [oldHeaders, oldBad] = [headers(), firstBad()?.textContent];
  fill(byId("preview"), html);
  const [frame, bad] = [byId("preview").querySelector(".scroll"), firstBad()];
  if (fromTop || headers() !== oldHeaders) frame?.scrollTo(0, 0);
  if (bad && (fromTop || bad.textContent !== oldBad)) frame.scrollTop = bad.offsetTop - frame.clientHeight / 2;
}

export function showFormat(format) {
  for (const radio of document.getElementsByName("format")) radio.checked = radio.value === format;
  const hints = [...document.querySelectorAll("[data-hint]")];
  const shown = hints.find((hint) => hint.dataset.hint === format) ?? hints[0];
  for (const hint of hints) hint.hidden = hint !== shown;
}

export function say(text) {
  if (byId("spoken").textContent !== text) byId("spoken").textContent = text;
}

function showState() {
  const waiting = answer === "empty" || answer === "working";
  let state = answer === "empty" ? "ready" : answer;
  if (waiting && python === "loading") state = "loading";
  if (waiting && failure) state = "problem";
  document.body.dataset.state = state;
  byId("loading").hidden = python !== "loading";
  byId("failure").hidden = !failure;
  byId("failure").firstElementChild.textContent = failure ? words[failure] : "";
  if (failure && answer === "working") withdrawResult();
}
