// Python's memory with everything imported and tried once, from which a later visit starts.
// A snapshot is a Blob of the memory and some files, one after another, and a `layout` that gives their sizes.
import { startPyodide } from "./pyodide.js";

const TRIAL_RUN = `
import gc
from pycore.page.exercise import first_result
first_result()
gc.collect()
`;

/** Runs in a worker of its own, which is given no ratings. */
export async function makeSnapshot(parts) {
  // Extensions must be linked before Python starts, but it takes a Python to unpack them.
  const files = filesIn((await startPyodide(structuredClone(parts))).pyodide);
  const { pyodide, table } = await startPyodide({ ...parts, files: structuredClone(files) }, { _makeSnapshot: true });
  pyodide.runPython(TRIAL_RUN);
  // Python holds one JavaScript object besides Pyodide's own: its list of installed packages, which stays empty.
  const serializer = (object) => {
    if (object !== pyodide.loadedPackages) throw new Error("Python holds an object that cannot be kept");
    return {};
  };
  const memory = pyodide.makeMemorySnapshot({ serializer });
  const used = memory.subarray(0, 4 * (new Uint32Array(memory.buffer).findLastIndex(Boolean) + 1));
  const sizes = Object.entries(files).map(([path, bytes]) => [path, bytes.length]);
  return {
    blob: new Blob([used, ...Object.values(files)]),
    layout: { memory: memory.length, used: used.length, files: sizes, functions: table.length },
  };
}

export async function startFromSnapshot({ wasm, boot }, { blob, layout }, options) {
  const content = new Uint8Array(await blob.arrayBuffer());
  let end = layout.used;
  const files = Object.fromEntries(layout.files.map(([path, size]) => [path, content.slice(end, (end += size))]));
  if (end !== content.length) throw new Error("The snapshot is damaged");
  const started = await startPyodide(
    { wasm, boot, files, leastMemory: layout.memory },
    { ...options, _loadSnapshot: content.subarray(0, layout.used), _snapshotDeserializer: (object) => object },
  );
  if (started.table.length !== layout.functions) throw new Error("The snapshot was linked differently");
  return started;
}

function filesIn({ FS, runPython }) {
  const paths = JSON.parse(runPython("import json, sitecustomize; json.dumps(sitecustomize.written)"));
  return Object.fromEntries(paths.map((path) => [path, FS.readFile(path)]));
}
