// One life of the Python worker, from its downloads to its end.
import { address, downloadBundle, downloadWasm, prefetch } from "./downloads.js";
import { discardSnapshot, storedSnapshot } from "./snapshot-store.js";

const FIRST_PARTS = ["wasm", "boot", "first", "interpreter", "worker"];
const LATER_BUNDLES = { rest: ["rest"], files: ["rest", "files"] };
// How long a download or a call may stay silent. A large table is given longer.
const PATIENCE_SECONDS = 60;
const PATIENCE_SECONDS_PER_BYTE = 3e-6;
const DOWNLOAD_SHARE_OF_PROGRESS = 0.9;

let pyscript;
let pyscriptAttempts = 0;

function failure(kind, cause) {
  return Object.assign(new Error(`${cause?.message ?? cause}`, { cause }), { kind });
}

function kindOf(error) {
  const lastLine = `${error?.message}`.trimEnd().split("\n").at(-1);
  if (/^[\w.]*MemoryError\b|out of memory|allocation failed/i.test(lastLine)) return "memory";
  // Anything but a Python exception leaves the interpreter unusable.
  return /^Traceback|^PythonError/.test(error?.message) ? "error" : "died";
}

export class Session {
  #abort = new AbortController();
  #bundles = {};
  #bundleAdded = {};
  #downloadOptions;
  #largestInput = 0;
  #onStatus;
  #pending = new Set();
  #port;
  #ready;
  #running = false;
  #silentSeconds = 0;
  // Ticks are counted, since a single timer would also run out while the computer sleeps.
  #watchdog = setInterval(() => this.#tick(), 1000);
  #worker;
  /** The error that ended this session, if one has. */
  error;

  /** After an `earlierError`, what the browser has kept is not trusted: it may have been the cause. */
  constructor(onStatus, earlierError) {
    this.#onStatus = onStatus;
    const total = FIRST_PARTS.reduce((sum, name) => sum + ASSETS[name].size, 0);
    let received = 0;
    const onBytes = (count) => {
      this.#silentSeconds = 0;
      received += count;
      if (this.#running || this.error) return;
      onStatus({ phase: "loading", fraction: DOWNLOAD_SHARE_OF_PROGRESS * Math.min(1, received / total) });
    };
    this.#downloadOptions = { signal: this.#abort.signal, afresh: earlierError?.kind === "start", onBytes };
    onStatus({ phase: "loading", fraction: 0 });
    this.#ready = this.#whileAlive(() => this.#start(earlierError)).catch((error) => this.#fail("start", error));
  }

  async call(request, attachments, needs) {
    const size = attachments.reduce((sum, content) => sum + content.byteLength, 0);
    this.#largestInput = Math.max(this.#largestInput, size);
    if (!this.#running) await this.#ready;
    if (needs) await this.load(needs).catch((error) => this.#fail("start", error));
    try {
      const reply = await this.#whileAlive(() => this.#worker.sync.answer(JSON.stringify(request), attachments));
      return typeof reply === "string" ? JSON.parse(reply) : reply;
    } catch (error) {
      if (!this.error && kindOf(error) === "error") throw failure("error", error);
      // WebAssembly memory never shrinks, so running out of it also calls for a new worker.
      this.#fail(kindOf(error), error);
      throw this.error;
    }
  }

  warmUp() {
    this.#worker.sync.warm_up().catch(console.error);
  }

  /** Hands the worker the bundles that "rest" or "files" stands for. */
  load(needs) {
    return this.#whileAlive(() => Promise.all(LATER_BUNDLES[needs].map((name) => this.#bundle(name))));
  }

  end(error = failure("died", "Python was restarted")) {
    this.error ??= error;
    clearInterval(this.#watchdog);
    this.#abort.abort();
    this.#worker?.terminate();
    for (const reject of this.#pending) reject(this.error);
  }

  async #start(earlierError) {
    if (typeof WebAssembly !== "object") {
      return this.#fail("start", "WebAssembly is not available", "unsupported");
    }
    const options = this.#downloadOptions;
    const scripts = Promise.all([prefetch("interpreter", options), prefetch("worker", options)]);
    const connected = this.#startWorker(options.afresh ? scripts : undefined);
    if (earlierError) await discardSnapshot();
    const snapshot = await storedSnapshot();
    const parts = {
      snapshot,
      // With a snapshot, the files are on this computer too, and counting their bytes would only cost time.
      wasm: downloadWasm(snapshot ? { ...options, onBytes: undefined } : options),
      boot: downloadBundle("boot", options),
      first: !snapshot && downloadBundle("first", options),
      addresses: Object.fromEntries(["first", "rest", "files"].map((name) => [name, address(name)])),
    };
    const delivered = Object.entries(parts).map(async ([name, content]) =>
      this.#deliver(name, (await Promise.all([content, connected]))[0]),
    );
    await Promise.all([scripts, ...delivered]);
    await this.#worker.ready;
    // PyScript reports ready even when the script has raised an exception.
    await this.#worker.sync.started();
    this.#running = true;
    this.#onStatus({ phase: "ready", fraction: 1 });
  }

  async #startWorker(scriptsRefreshed) {
    await scriptsRefreshed;
    // A browser remembers an import that failed, so a new attempt needs a new address.
    pyscript ??= await import(address("pyscript") + (pyscriptAttempts++ ? `?${pyscriptAttempts}` : ""));
    const worker = await pyscript.startWorker(address("worker"), address("interpreter"));
    if (this.error) return worker.terminate();
    this.#worker = worker;
    worker.ready.catch((error) => this.#fail("start", error));
    worker.addEventListener("error", (event) => this.#fail(this.#running ? "died" : "start", event));
    this.#port = await new Promise((resolve) => {
      worker.addEventListener("message", ({ data }) => data?.port && resolve(data.port));
    });
    this.#port.onmessage = ({ data: { added, lock, snapshotFailed } }) => {
      if (snapshotFailed) discardSnapshot();
      if (added) this.#bundleAdded[added]();
      if (lock) navigator.locks.request(lock, () => this.#fail("died", "The worker has ended")).catch(() => {});
    };
  }

  #deliver(name, content) {
    this.#port.postMessage({ name, content }, content instanceof ArrayBuffer ? [content] : []);
  }

  #bundle(name) {
    this.#bundles[name] ??= downloadBundle(name, this.#downloadOptions).then(
      (content) => {
        this.#deliver(name, content);
        return new Promise((resolve) => (this.#bundleAdded[name] = resolve));
      },
      (error) => {
        delete this.#bundles[name];
        throw error;
      },
    );
    return this.#bundles[name];
  }

  /** The result of `work`, unless the session ends first: a dead worker's calls never settle by themselves. */
  #whileAlive(work) {
    if (this.error) return Promise.reject(this.error);
    return new Promise((resolve, reject) => {
      this.#pending.add(reject);
      work()
        .then(resolve, reject)
        .finally(() => {
          this.#pending.delete(reject);
          this.#silentSeconds = 0;
        });
    });
  }

  #tick() {
    this.#silentSeconds = this.#pending.size ? this.#silentSeconds + 1 : 0;
    const patience = PATIENCE_SECONDS + PATIENCE_SECONDS_PER_BYTE * this.#largestInput;
    if (this.#silentSeconds > patience) this.#fail(this.#running ? "died" : "start", "No reply");
  }

  #fail(kind, cause, shownKind = kind) {
    if (this.error) return;
    console.error(cause);
    this.end(failure(kind, cause));
    this.#onStatus({ phase: "failed", fraction: 0, kind: shownKind });
  }
}
