// Runs one Python script on Pyodide. __init__.py describes the job.
import { readFileSync } from "node:fs";
import { loadPyodide } from "../../web/node_modules/pyodide/pyodide.mjs";
import { bundleOptions } from "../../web/runtime/boot.js";

const job = JSON.parse(process.argv[2]);
const { boot, ...bundles } = job.bundles;
const { info } = JSON.parse(
  readFileSync(new URL("../../web/node_modules/pyodide/pyodide-lock.json", import.meta.url)),
);
const contents = Object.entries(bundles).map(([name, path]) => [name, readFileSync(path)]);

try {
  const pyodide = await loadPyodide({
    // Column numbers for tracebacks would add a tenth to the bytecode.
    env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1", PYTHONDONTWRITEBYTECODE: "1" },
    ...(boot && { stdLibURL: boot, ...bundleOptions(Object.fromEntries(contents), info) }),
  });
  pyodide.mountNodeFS("/exchange", job.exchange);
  pyodide.runPython(readFileSync(job.script, "utf8"), { filename: job.script });
} catch (error) {
  // Left uncaught, it would be printed with a megabyte of Pyodide's source.
  console.error(error.message ?? error);
  process.exitCode = 1;
}
