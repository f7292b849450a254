// Downloads the parts of the runtime. ASSETS, from the build, gives each part's file and size.

export function address(name) {
  return new URL(ASSETS[name].file, import.meta.url).href;
}

/** The compiled interpreter. It is compiled as it arrives. */
export async function downloadWasm(options = {}) {
  const response = await get("wasm", options);
  // Only an untouched response lets the browser keep the compiled code for the next visit.
  const counted = options.onBytes && counting(response.clone(), options).pipeTo(new WritableStream());
  const compiled =
    response.headers.get("Content-Type") === "application/wasm"
      ? WebAssembly.compileStreaming(response)
      : response.arrayBuffer().then(WebAssembly.compile);
  return (await Promise.all([compiled, counted]))[0];
}

export async function downloadBundle(name, options = {}) {
  const content = await new Response(counting(await get(name, options), options)).arrayBuffer();
  if (content.byteLength !== ASSETS[name].size) throw new Error(`${address(name)} was cut short`);
  return content;
}

/** Puts a file into the browser's cache, for PyScript or the worker to find there. */
export async function prefetch(name, options) {
  await counting(await get(name, options), options).pipeTo(new WritableStream());
}

async function get(name, { signal, afresh }) {
  const response = await fetch(address(name), { signal, cache: afresh ? "reload" : "default" });
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response;
}

function counting(response, { onBytes }) {
  return response.body.pipeThrough(
    new TransformStream({
      transform(chunk, output) {
        onBytes?.(chunk.length);
        output.enqueue(chunk);
      },
    }),
  );
}
