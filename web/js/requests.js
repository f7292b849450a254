// Asks Python for whatever is on screen. New input supersedes running work.
import { call } from "./python.js";
import * as view from "./view.js";

// A result for other data is taken down if its successor takes longer than this.
const STALE_MS = 200;
const PRINT_PREPARATION_MS = 900;

let version = 0;
let current;
let tableInPython = null;
let reading = Promise.resolve();
let staleTimer;
let printTimer;

/** `prepared` is the reply that Python would give, where the build has rendered it in advance. */
export function present(table, settings, { prepared, onReply } = {}) {
  const isNewTable = table !== current?.table;
  version += 1;
  current = { table, settings, prepared, onReply, isRead: false, filled: new Set() };
  clearTimeout(printTimer);
  for (const fold of view.folds) fold.setAttribute("aria-busy", fold.open);
  if (prepared) return show(prepared);
  view.setAnswer("working");
  if (isNewTable) staleTimer ??= setTimeout(view.withdrawResult, STALE_MS);
  return read();
}

export function forgetPython() {
  tableInPython = null;
}

export async function openFold(fold) {
  const name = fold.dataset.section;
  const { prepared, filled, isShown } = current;
  if (fold.hidden || !isShown || filled.has(name)) return;
  filled.add(name);
  fold.setAttribute("aria-busy", true);
  const html = prepared?.sections?.[name] ?? (await ask({ do: "section", name, job: name }))?.html;
  if (html === undefined) return;
  view.fill(fold.lastElementChild, html);
  fold.setAttribute("aria-busy", false);
}

/** Python's final answer about the present table, or undefined if it failed or was superseded. */
export async function ask(request) {
  const mine = version;
  await read();
  return finish(mine, () => call(request, [], { needs: "rest" }), request.job, view.showProgress);
}

function read() {
  const [mine, asked] = [version, current];
  if (asked.isRead) return reading;
  asked.isRead = true;
  const onReply = asked.prepared ? () => {} : show;
  reading = reading.then(async () => {
    const reply = await finish(mine, () => send(asked), "read", onReply);
    if (reply) onReply(reply);
  });
  return reading;
}

async function send({ table, settings }) {
  const { text, files, size } = table;
  const isKnown = table === tableInPython;
  const input = files ? "files" : "text";
  const names = files?.map((file) => file.name);
  const request = { do: "read", input: isKnown ? "same" : input, names, size, settings, lang: document.documentElement.lang };
  const attachments = files ? files.map((file) => file.content) : [text];
  tableInPython = null;
  const reply = await call(request, isKnown ? [] : attachments, { needs: files ? "files" : undefined });
  // A table refused for its size never arrived, so it is offered again each time.
  if (!size) tableInPython = table;
  return reply;
}

async function finish(mine, begin, job, onProgress) {
  try {
    let reply = mine === version && (await begin());
    while (mine === version && reply.state === "working") {
      onProgress(reply);
      reply = await call({ do: "continue", job });
    }
    return mine === version && reply.state !== "superseded" ? reply : undefined;
  } catch (error) {
    // The other kinds of failure are reported through Python's status.
    if (error.kind === "error" && mine === version) view.setFault();
    if (!error.kind) throw error;
    return undefined;
  }
}

function show(reply) {
  if (staleTimer && reply.state === "working") view.withdrawResult();
  clearTimeout(staleTimer);
  staleTimer = undefined;
  view.showReply(reply);
  current.onReply?.(reply);
  if (reply.state === "working") return;
  current.isShown = true;
  for (const fold of view.folds) {
    if (fold.open) openFold(fold);
    else view.fill(fold.lastElementChild, "");
  }
  // Printing cannot wait for Python, so the working is made ready during a pause.
  const working = view.folds.find((fold) => fold.dataset.section === "working");
  printTimer = setTimeout(() => openFold(working), current.prepared ? 0 : PRINT_PREPARATION_MS);
}
