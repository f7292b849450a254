// The "interpreter" that PyScript loads in its worker: Pyodide, started on parts that the page has downloaded.
import { loadPyodide as loadStockPyodide } from "pyodide/pyodide.mjs";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { addBundle, bundleOptions } from "./boot.js";
import { indexedDB } from "./no-database.js";

export { version } from "pyodide/pyodide.mjs";

const PAGES_FOR_STARTING = 512; // 32 MB

Object.defineProperty(globalThis, "indexedDB", { value: indexedDB });

const { port1: page, port2: pagesEnd } = new MessageChannel();
const parts = {};

function part(name) {
  if (!parts[name]) {
    let resolve;
    parts[name] = { arrival: new Promise((arrived) => (resolve = arrived)), resolve };
  }
  return parts[name];
}

page.onmessage = ({ data: { name, content } }) => part(name).resolve(content);
postMessage({ port: pagesEnd }, [pagesEnd]);

// A worker's end raises no event, but it frees the worker's locks, and the page can wait for that.
const lock = `python-${Math.random()}`;
navigator.locks
  ?.request(lock, () => new Promise(() => page.postMessage({ lock })))
  .catch(() => {}); // refused where storage is blocked, which leaves the page its time limit

export async function loadPyodide(options) {
  // Pyodide has no option for a module that is already compiled, so its two downloads are answered here.
  globalThis.fetch = async (url) => new Response(`${url}`.endsWith(".zip") ? await part("boot").arrival : "");
  WebAssembly.instantiateStreaming = async (_response, imports) => {
    const module = await part("wasm").arrival;
    const instance = await WebAssembly.instantiate(module, imports).catch(giveUp);
    // In one step, since each later growth sets off a garbage collection.
    instance.exports.memory.grow(PAGES_FOR_STARTING);
    // For the benchmark, and for anyone who asks in the browser's console.
    globalThis.pythonMemory = () => instance.exports.memory.buffer.byteLength;
    return { module, instance };
  };
  const pyodide = await loadStockPyodide({
    ...options,
    ...bundleOptions({ first: part("first").arrival }, PYODIDE_INFO),
    createPyodideModule,
  });
  skipPyScriptSources(pyodide);
  const addresses = await part("addresses").arrival;
  pyodide.registerJsModule("bundle_store", { download: (name) => downloadNow(addresses[name]) });
  page.onmessage = ({ data: { name, content } }) => {
    addBundle(pyodide.FS, name, content);
    page.postMessage({ added: name });
  };
  return pyodide;
}

// PyScript begins by writing its Python package out as source files. The bundles have it as bytecode.
function skipPyScriptSources(pyodide) {
  const { runPython } = pyodide;
  pyodide.runPython = (code, options) =>
    runPython(code.includes('_Path("./pyscript")') ? "import pyscript" : code, options);
}

// Pyodide would log the error and wait for ever.
function giveUp(error) {
  postMessage(new Error(`${error}`));
  throw error;
}

function downloadNow(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  request.send();
  return request.response;
}
