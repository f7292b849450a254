// The page's way to Python, which starts at once: this module is loaded on its own, while the page is still parsed.
import { keepForOffline } from "../runtime/offline.js";
import { Session } from "../runtime/session.js";

// Background downloads wait for a pause of this length, so that they never hold up a first result.
const PAUSE_MS = 700;

const listeners = [];
let status;
let pause;
let callsUnderWay = 0;
let session = new Session(report);

/**
 * Python's reply to `request`: an object, or bytes for a download. `attachments` are ArrayBuffers.
 * `needs` is "rest" for anything beyond the first result, and "files" when a file is opened.
 * Rejects with an Error whose `kind` is "error" (Python raised an exception, and goes on), or "start", "died" or
 * "memory", after which nothing works until `restart()`.
 */
export async function call(request, attachments = [], { needs } = {}) {
  callsUnderWay += 1;
  try {
    return await session.call(request, attachments, needs);
  } finally {
    callsUnderWay -= 1;
    awaitPause();
  }
}

/** Starts a new Python, with none of the old one's state. Calls under way reject as "died". */
export function restart() {
  const { error } = session;
  session.end();
  session = new Session(report, error);
}

/** Calls `listener` now, and on each change, with `{phase: "loading" | "ready" | "failed", fraction, kind}`. */
export function onStatus(listener) {
  listeners.push(listener);
  listener(status);
}

function report(newStatus) {
  status = newStatus;
  for (const listener of listeners) listener(status);
  if (status.phase !== "ready" || callsUnderWay) return;
  session.warmUp();
  awaitPause();
}

function awaitPause() {
  clearTimeout(pause);
  pause = setTimeout(async () => {
    if (callsUnderWay || status.phase !== "ready") return;
    // If this fails, the first call that needs the bundle tries again and reports it.
    await session.load("rest").catch(() => {});
    keepForOffline();
  }, PAUSE_MS);
}
