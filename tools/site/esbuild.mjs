// Bundles and minifies one script or style sheet to standard output. Its argument is esbuild's options, as JSON.
import { build } from "../../web/node_modules/esbuild/lib/main.js";

const { apart, ...options } = JSON.parse(process.argv[2]);

const leavingApart = {
  name: "leaving some imports to the browser",
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ path }) => (apart[path] ? { path: apart[path], external: true } : null));
  },
};

const withoutPyScriptPlugins = {
  name: "without PyScript's plugins",
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ kind, importer }) =>
      kind === "dynamic-import" && importer.includes("@pyscript") ? { path: "plugin", namespace: "empty" } : null,
    );
    bundler.onLoad({ filter: /./, namespace: "empty" }, () => ({ contents: "export default undefined" }));
  },
};

await build({
  bundle: true,
  minify: true,
  format: "esm",
  supported: { "dynamic-import": true },
  charset: "utf8",
  external: ["node:*", "ws"],
  logLevel: "error",
  plugins: [leavingApart, withoutPyScriptPlugins],
  ...options,
}).catch(() => process.exit(1)); // esbuild has printed why
