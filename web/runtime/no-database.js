// PyScript opens IndexedDB databases for features that this site does not use, and fails to start where storage
// is blocked. It gets this instead, in the page and in the worker: always empty, and stored nowhere.

function succeeding(result) {
  const request = {};
  queueMicrotask(() => request.onsuccess({ target: { result } }));
  return request;
}

const store = { getAllKeys: () => succeeding([]) };
const database = { transaction: () => ({ objectStore: () => store }), close() {} };

export const indexedDB = { open: () => succeeding(database) };
