// Starts Pyodide on the site's bundles, in the browser's worker and, for the build and the tests, in Node.

/** Pyodide's options for starting on `bundles`, an object from names to bytes or promises of them. */
export function bundleOptions(bundles, pyodideInfo) {
  return {
    lockFileContents: { info: pyodideInfo, packages: {} },
    async fsInit(FS) {
      FS.mkdir("/bundles");
      for (const [name, bytes] of Object.entries(bundles)) addBundle(FS, name, await bytes);
    },
  };
}

export function addBundle(FS, name, bytes) {
  FS.writeFile(`/bundles/${name}`, new Uint8Array(bytes), { canOwn: true });
}
