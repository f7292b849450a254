// PyScript, as one file. The build leaves out its plugins (editor, terminal and so on).
import { hooks } from "@pyscript/core/js";

// This hook reaches the worker as source text, which the Content-Security-Policy forbids running.
hooks.worker.onBeforeRunAsync.clear();

const workerWanted = [];
hooks.main.onWorker.add((_interpreter, worker) => workerWanted.shift()(worker));

/** Has PyScript run `script` in a new worker, which this resolves to before Python has started. */
export function startWorker(script, interpreter) {
  document.querySelector("script[type=py]")?.remove();
  const element = Object.assign(document.createElement("script"), { type: "py", src: script });
  element.setAttribute("worker", "");
  element.setAttribute("async", "false");
  element.setAttribute("config", JSON.stringify({ interpreter, sync_main_only: true }));
  document.head.append(element);
  return new Promise((resolve) => workerWanted.push(resolve));
}
