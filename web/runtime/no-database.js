// PyScript opens an IndexedDB database for a package cache, which this site does not use, and fails to start
// where storage is blocked. It gets an empty one that exists only here.

function succeeding(result) {
  const request = {};
  queueMicrotask(() => request.onsuccess({ target: { result } }));
  return request;
}

const store = { getAllKeys: () => succeeding([]) };
const database = { transaction: () => ({ objectStore: () => store }), close() {} };

Object.defineProperty(globalThis, "indexedDB", { value: { open: () => succeeding(database) } });
