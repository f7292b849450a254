// Keeps one snapshot of Python (see snapshot.js) in the browser's Cache Storage. The page works without it.
import { address, downloadBundle, downloadWasm } from "./downloads.js";

const CACHE = `fleiss-python ${new URL("..", import.meta.url)}`;
// Pyodide adapts itself to the browser, so a snapshot serves one version of that, too.
const KEY = `${address("first")}?${new URLSearchParams({
  parts: ["wasm", "boot", "interpreter"].map((name) => ASSETS[name].file),
  browser: navigator.userAgent,
})}`;

export async function storedSnapshot() {
  if (!navigator.serviceWorker?.controller) return undefined; // a first visit need not wait for the cache
  const response = await globalThis.caches?.match(KEY, { cacheName: CACHE }).catch(() => {});
  const blob = await response?.blob().catch(() => {});
  return blob && { blob, layout: JSON.parse(response.headers.get("Layout")) };
}

export async function discardSnapshot() {
  await globalThis.caches?.delete(CACHE).catch(() => {});
}

export async function keepSnapshot() {
  if (await storedSnapshot()) return;
  const [wasm, boot, first] = await Promise.all([downloadWasm(), downloadBundle("boot"), downloadBundle("first")]);
  const { blob, layout } = await inNewWorker({ wasm, boot, bundles: { first } });
  await discardSnapshot();
  const cache = await caches.open(CACHE);
  await cache.put(KEY, new Response(blob, { headers: { Layout: JSON.stringify(layout) } }));
}

function inNewWorker(parts) {
  // From a blob, so that the page's Content-Security-Policy binds it.
  const script = `onmessage = ({ data }) => import(${JSON.stringify(address("interpreter"))})
    .then((interpreter) => interpreter.makeSnapshot(data)).then(postMessage, reportError);`;
  const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })), { type: "module" });
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message));
    };
    worker.postMessage(parts);
  }).finally(() => worker.terminate());
}
