// Bundles and minifies one script or style sheet to standard output. Its argument is esbuild's options, as JSON.
import { readFileSync } from "node:fs";
import { build } from "../../web/node_modules/esbuild/lib/main.js";

const withoutPyScriptPlugins = {
  name: "without PyScript's plugins",
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ kind, importer }) =>
      kind === "dynamic-import" && importer.includes("@pyscript") ? { path: "plugin", namespace: "empty" } : null,
    );
    bundler.onLoad({ filter: /./, namespace: "empty" }, () => ({ contents: "export default undefined" }));
  },
};

// For each extension that it loads, Pyodide's linker looks through ten thousand symbols to find the few that are
// new. These edits have it keep a list of them.
const LINKER_EDITS = [
  ["var GOTHandler={", "var newSymbols=[];var GOTHandler={"],
  ["mutable:true},-1)}if(!weakImports", "mutable:true},-1);newSymbols.push([symName,rtn])}if(!weakImports"],
  ["of Object.entries(GOT)){if(entry.value==-1)", "of newSymbols.splice(0)){if(entry.value==-1)"],
];

const withQuickerLinker = {
  name: "with a quicker linker",
  setup(bundler) {
    bundler.onLoad({ filter: /pyodide\.asm\.mjs$/ }, ({ path }) => {
      let contents = readFileSync(path, "utf8");
      for (const [stock, edited] of LINKER_EDITS) {
        if (contents.split(stock).length !== 2) throw new Error(`Expected this once in ${path}: ${stock}`);
        contents = contents.replace(stock, edited);
      }
      return { contents };
    });
  },
};

await build({
  bundle: true,
  minify: true,
  format: "esm",
  charset: "utf8",
  external: ["node:*", "ws"],
  logLevel: "error",
  plugins: [withoutPyScriptPlugins, withQuickerLinker],
  ...JSON.parse(process.argv[2]),
}).catch(() => process.exit(1)); // esbuild has printed why
