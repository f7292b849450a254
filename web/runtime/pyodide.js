// Starts Pyodide in a worker, on parts that the page has downloaded.
import "./no-wasm-gc.js";
import { loadPyodide } from "pyodide/pyodide.mjs";
import createStockModule from "pyodide/pyodide.asm.mjs";
import { bundleOptions } from "./boot.js";

const PAGE_SIZE = 65536;

/**
 * `wasm` is the compiled interpreter, `boot` and `bundles` are bytes, and each may be a promise. `files`, by path,
 * are put in place before Python starts. Extensions among them are linked then, so always at the same addresses.
 * Resolves to Pyodide, with its WebAssembly `memory` and `table` of functions.
 */
export async function startPyodide({ wasm, boot, bundles = {}, files = {}, leastMemory = 0 }, options = {}) {
  let exports;
  // Pyodide would log a failure of these steps, and wait for ever.
  let giveUp;
  const failed = new Promise((_resolve, reject) => (giveUp = (error) => new Promise(() => reject(error))));

  // Pyodide has no option for a module that is already compiled, so its two downloads are answered here.
  globalThis.fetch = async (url) => new Response(`${url}`.endsWith(".zip") ? await boot : "");
  WebAssembly.instantiateStreaming = async (_response, imports) => {
    const module = await wasm;
    const instance = await WebAssembly.instantiate(module, imports).catch(giveUp);
    exports = instance.exports;
    exports.memory.grow(Math.max(0, Math.ceil((leastMemory - exports.memory.buffer.byteLength) / PAGE_SIZE)));
    return { module, instance };
  };

  const { lockFileContents, fsInit: addBundles } = bundleOptions(bundles, PYODIDE_INFO);
  const fsInit = (FS) => addBundles(FS).then(() => addFiles(FS, files)).catch(giveUp);
  const started = loadPyodide({ ...options, lockFileContents, fsInit, createPyodideModule });
  const pyodide = await Promise.race([started, failed]);
  return { pyodide, memory: exports.memory, table: exports.__indirect_function_table };
}

// A snapshot is expected to hold three objects of Pyodide's own, then those of its event loop, which is not shipped.
async function createPyodideModule(settings) {
  const module = await createStockModule(settings);
  const { getExpectedKeys } = module.API;
  module.API.getExpectedKeys = () => getExpectedKeys().slice(0, 3);
  return module;
}

async function addFiles(FS, files) {
  for (const [path, bytes] of Object.entries(files)) {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    await FS.preloadFile(path, "", bytes, true, true, false, true);
  }
}
