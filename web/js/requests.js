// Asks Python for whatever is on screen. New input supersedes running work.
import { site } from "./page-data.js";
import { call } from "./python.js";
import { fillSection, isOffered, openSection, outdateSections } from "./sections.js";
import { keepMemory, keptMemory } from "./tab-storage.js";
import * as view from "./view.js";

// A result for other data is taken down if its successor takes longer than this.
const STALE_MS = 200;
const PRINT_PREPARATION_MS = 900;

// Python's record of which settings belong to which table.
let memory = keptMemory();
// Changes of settings that Python has yet to record, each with the table that it was made on.
const unrecorded = [];
let current;
let tableInPython = null;
let reading = Promise.resolve();
let staleTimer;
let printTimer;

export const hasGeneralSettings = () => Object.keys(memory.general ?? {}).length > 0;

/** `prepared` is the reply that Python would give, where the build has rendered it in advance. */
export function present(table, { changes, prepared, onReply } = {}) {
  const isNewTable = table !== current?.table;
  current = { table, prepared, onReply, isRead: false, sections: {} };
  // A prepared table starts afresh, which needs no record while no table has settings.
  if (changes && (!prepared || memory.tables?.length || unrecorded.length)) unrecorded.push({ table, changes });
  clearTimeout(printTimer);
  outdateSections();
  if (prepared) {
    show(prepared);
    if (unrecorded.length) read();
    return;
  }
  view.setAnswer("working");
  if (isNewTable) staleTimer ??= setTimeout(withdraw, STALE_MS);
  read();
}

export function forgetPython() {
  tableInPython = null;
}

export function prepareSection(name) {
  const asked = current;
  const fetch = async () => {
    const request = { do: "section", name, job: name };
    const html = asked.prepared?.contents?.[name] ?? (await ask(request, () => isOffered(name)))?.html;
    await view.atRest();
    if (html !== undefined && asked === current) fillSection(name, html);
  };
  return name && (asked.sections[name] ??= fetch());
}

/** Resolves once the result and the open section are those of the present table, to whether there is a result. */
export async function upToDate() {
  const asked = current;
  if (!asked.prepared) await read();
  await prepareSection(openSection());
  return asked === current ? view.isDone() : upToDate();
}

/** Python's final answer about the present table, or undefined if it failed or was superseded. */
export async function ask(request, isWanted = () => true) {
  const asked = current;
  await read();
  return finish(asked, () => isWanted() && call(request, [], { needs: "rest" }), request.job, view.showProgress);
}

function read() {
  const asked = current;
  if (asked.isRead) return reading;
  asked.isRead = true;
  const onReply = asked.prepared ? () => {} : show;
  reading = reading.then(async () => {
    const reply = await finish(asked, () => send(asked.table), "read", onReply);
    if (reply) onReply(reply);
  });
  return reading;
}

/** Changes that were made on an earlier table are first recorded for that one. */
async function send(table) {
  const due = unrecorded[0]?.table ?? table;
  const others = unrecorded.findIndex((each) => each.table !== due);
  const made = unrecorded.slice(0, others < 0 ? undefined : others);
  const { text, files, size, isOnTrial } = due;
  const isKnown = due === tableInPython;
  const request = {
    do: "read",
    input: isKnown ? "same" : (files && "files") || "text",
    names: files?.map((file) => file.name),
    size,
    isNew: isOnTrial,
    memory,
    changes: made.flatMap((each) => each.changes),
    lang: document.documentElement.lang,
    site,
  };
  const contents = () => files?.map((file) => file.content) ?? [utf8(text)];
  tableInPython = null;
  const reply = await call(request, isKnown ? [] : contents(), { needs: files && "files" }).catch((error) => {
    // A change or a table that Python cannot cope with must not hold up the next.
    if (error.kind === "error" || due !== current.table) unrecorded.splice(0, made.length);
    throw error;
  });
  unrecorded.splice(0, made.length);
  // What was refused unread is not there, and is offered again each time.
  if (reply.preview) tableInPython = due;
  keepMemory((memory = reply.memory));
  return due === table ? reply : send(table);
}

/** Pyodide takes in bytes far quicker than a string, and Chromium's `encodeInto` is quicker than its `encode`. */
function utf8(text) {
  const bytes = new Uint8Array(3 * text.length);
  return bytes.buffer.slice(0, new TextEncoder().encodeInto(text, bytes).written);
}

async function finish(asked, begin, job, onProgress) {
  try {
    let reply = asked === current && (await begin());
    while (reply) {
      await view.atRest();
      if (asked !== current || reply.state === "superseded") break;
      if (reply.state !== "working") return reply;
      const next = call({ do: "continue", job }); // Python works on while this reply is shown
      onProgress(reply);
      reply = await next;
    }
  } catch (error) {
    // The other kinds of failure are reported through Python's status.
    if (error.kind === "error" && asked === current) view.setFault();
    if (!error.kind) throw error;
  }
  return undefined;
}

async function withdraw() {
  await view.atRest();
  if (staleTimer) view.withdrawResult();
}

function show(reply) {
  clearTimeout(staleTimer);
  staleTimer = undefined;
  view.showReply(reply);
  current.onReply?.(reply);
  if (reply.state !== "done") return;
  prepareSection(openSection());
  // Printing cannot wait for Python, so the working is made ready during a pause.
  printTimer = setTimeout(() => prepareSection("working"), current.prepared?.contents ? 0 : PRINT_PREPARATION_MS);
}
