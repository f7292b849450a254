// Downloads the parts of the runtime. ASSETS, from the build, gives each part's file and size.

export function address(name) {
  return new URL(ASSETS[name].file, import.meta.url).href;
}

/** The compiled interpreter. It is compiled as it arrives. */
export async function downloadWasm(options = {}) {
  const response = await get("wasm", options);
  // Only an untouched response lets the browser keep the compiled code for the next visit.
  const counted = options.onBytes && count(response.clone(), options);
  const compiled =
    response.headers.get("Content-Type") === "application/wasm"
      ? WebAssembly.compileStreaming(response)
      : response.arrayBuffer().then(WebAssembly.compile);
  return (await Promise.all([compiled, counted]))[0];
}

export async function downloadBundle(name, options = {}) {
  const content = new Uint8Array(ASSETS[name].size);
  const size = await count(await get(name, options), options, content);
  if (size !== content.length) throw new Error(`${address(name)} was cut short`);
  return content.buffer;
}

/** Puts a file into the browser's cache, for PyScript or the worker to find there. */
export async function prefetch(name, options) {
  await count(await get(name, options), options);
}

async function get(name, { signal, afresh }) {
  const response = await fetch(address(name), { signal, cache: afresh ? "reload" : "default" });
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response;
}

/** Reads a response to its end, into `content` if that is given, and resolves to its size. */
async function count(response, { onBytes }, content) {
  const reader = response.body.getReader();
  for (let size = 0; ; ) {
    const { done, value } = await reader.read();
    if (done) return size;
    content?.set(value, size);
    size += value.length;
    onBytes?.(value.length);
  }
}
