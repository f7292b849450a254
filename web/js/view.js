// Puts Python's HTML on the page, and keeps the page's state, focus and scrolling true.
import { byId, words } from "./page-data.js";

export const folds = [...document.querySelectorAll("details[data-section]")];

const shown = new WeakMap();
let answer = "empty";
let python = "loading";
let failure = null;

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
  if ("preview" in reply) showPreview(reply.preview);
  if ("result" in reply) fill(byId("result"), reply.result);
  if (reply.format) showFormat(reply.format);
  if (reply.state === "working") return showProgress(reply);
  for (const fold of folds) {
    fold.hidden = !reply.folds.includes(fold.dataset.section);
    if (fold.hidden) fill(fold.lastElementChild, "");
  }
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
  fill(byId("preview"), "");
  for (const fold of folds) fold.hidden = true;
}

export function showPreview(html, { fromTop = false } = {}) {
  const scrolled = byId("preview").querySelector(".scroll")?.scrollTop ?? 0;
  fill(byId("preview"), html);
  const frame = byId("preview").querySelector(".scroll");
  const bad = frame?.querySelector("tr.problem");
  if (frame && (bad || scrolled)) frame.scrollTop = bad ? bad.offsetTop - frame.clientHeight / 3 : scrolled * !fromTop;
}

export function showFormat(format) {
  for (const radio of document.getElementsByName("format")) radio.checked = radio.value === format;
  for (const hint of document.querySelectorAll("[data-hint]")) hint.hidden = hint.dataset.hint !== format;
}

export function say(text) {
  if (byId("spoken").textContent !== text) byId("spoken").textContent = text;
}

export function fill(region, html) {
  if (shown.get(region) === html) return;
  shown.set(region, html);
  const focused = region.contains(document.activeElement) ? document.activeElement : null;
  region.innerHTML = html;
  if (focused) refocus(region, focused);
}

function refocus(region, old) {
  const identity = (control) => control.id || control.dataset.path || control.getAttribute("aria-label");
  const controls = [...region.querySelectorAll("button:enabled, select, input, [tabindex]")];
  const same = identity(old) && controls.find((control) => identity(control) === identity(old));
  if (same && old.matches("input") && old.value !== old.defaultValue) same.value = old.value;
  if (!same) region.tabIndex = -1;
  (same || region).focus({ preventScroll: true });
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
