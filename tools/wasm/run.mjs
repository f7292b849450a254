// Runs one Python script on Pyodide. __init__.py describes the job.
import { readFileSync } from "node:fs";
import { bundleOptions } from "../../web/runtime/boot.js";

const job = JSON.parse(process.argv[2]);
const { boot, ...bundles } = job.bundles;
const { loadPyodide } = await import(new URL("pyodide.mjs", job.pyodide));
const { info } = JSON.parse(readFileSync(new URL("pyodide-lock.json", job.pyodide)));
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
