// Pyodide has two small helpers that use WebAssembly's garbage collection, which crashes the tab on iOS and
// iPadOS 18. It does without them where they fail to compile, so in WebKit they are made to. That includes
// Safari on a Mac, because a worker cannot tell an iPad from one. This must run before Pyodide's modules do.

const HELPERS = /trampoline_call|Jsv_GetError_import/;
const LARGEST_HELPER = 2000;

function refusingHelpers(bytes) {
  if (bytes.byteLength < LARGEST_HELPER && HELPERS.test(new TextDecoder().decode(bytes))) {
    throw new WebAssembly.CompileError("Garbage collection is not used in WebKit");
  }
  return bytes;
}

// Chrome and Edge also say AppleWebKit. On iOS, where they are WebKit, they say CriOS and EdgiOS for Chrome.
if (/AppleWebKit/.test(navigator.userAgent) && !/Chrome\//.test(navigator.userAgent)) {
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (bytes) => compile(refusingHelpers(bytes));
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(refusingHelpers(bytes)) });
}
