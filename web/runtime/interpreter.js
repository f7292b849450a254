// The "interpreter" that PyScript loads in its worker: Pyodide, started on what the page sends.
import { startPyodide } from "./pyodide.js";
import { addBundle } from "./boot.js";
import { indexedDB } from "./no-database.js";
import { startFromSnapshot } from "./snapshot.js";

export { version } from "pyodide/pyodide.mjs";
export { makeSnapshot } from "./snapshot.js";

Object.defineProperty(globalThis, "indexedDB", { value: indexedDB });

export async function loadPyodide(options) {
  const { page, part } = connectToPage();
  const { pyodide, memory } = await start(page, part, options).catch(giveUp);
  // For the benchmark, and for anyone who asks in the browser's console.
  globalThis.pythonMemory = () => memory.buffer.byteLength;
  const addresses = await part("addresses");
  pyodide.registerJsModule("bundle_store", { download: (name) => downloadNow(addresses[name]) });
  page.onmessage = ({ data: { name, content } }) => {
    addBundle(pyodide.FS, name, content);
    page.postMessage({ added: name });
  };
  return pyodide;
}

async function start(page, part, options) {
  const parts = { wasm: part("wasm"), boot: part("boot") };
  const afresh = (first) => startPyodide({ ...parts, bundles: { first } }, options);
  const snapshot = await part("snapshot");
  if (!snapshot) return afresh(part("first"));
  return startFromSnapshot(parts, snapshot, options).catch(async (error) => {
    console.info("Starting Python afresh:", error);
    page.postMessage({ snapshotFailed: true });
    return afresh(downloadNow((await part("addresses")).first));
  });
}

/** A port to the page, and a function that gives a promise of each part that it sends. */
function connectToPage() {
  const { port1: page, port2: pagesEnd } = new MessageChannel();
  const parts = {};
  const slot = (name) => {
    let resolve;
    return (parts[name] ??= { arrival: new Promise((arrived) => (resolve = arrived)), resolve });
  };
  page.onmessage = ({ data: { name, content } }) => slot(name).resolve(content);
  postMessage({ port: pagesEnd }, [pagesEnd]);

  // A worker's end raises no event, but it frees the worker's locks, and the page can wait for that.
  const lock = `python-${Math.random()}`;
  navigator.locks
    ?.request(lock, () => new Promise(() => page.postMessage({ lock })))
    .catch(() => {}); // refused where storage is blocked, which leaves the page its time limit
  return { page, part: (name) => slot(name).arrival };
}

// PyScript would leave the page waiting.
function giveUp(error) {
  postMessage(new Error(`${error}`));
  throw error;
}

function downloadNow(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${address}: ${request.status}`);
  return request.response;
}
