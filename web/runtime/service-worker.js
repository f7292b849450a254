// Keeps one whole deployment for use offline. The build supplies DEPLOYMENT, its hash, and FILES, which gives
// each file's checksum. Assets have hashes in their names, so a page only ever gets those it was built with.

const { scope } = self.registration;
// Other sites may share this origin, and with it the caches.
const PREFIX = `fleiss ${scope} `;
const CURRENT = PREFIX + DEPLOYMENT;
const PATIENCE_MS = 1500;

self.addEventListener("install", (event) => event.waitUntil(storeEverything()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const name = request.url.slice(scope.length).replace(/[?#].*/, "").replace(/(^|\/)$/, "$1index.html");
  if (name.startsWith("assets/")) event.respondWith(storedFirst(name, request));
  else if (name in FILES) event.respondWith(newestFirst(name, request));
});

/** All or nothing: a deployment that is damaged or half uploaded leaves the previous one in place. */
async function storeEverything() {
  const responses = await Promise.all(Object.keys(FILES).map(async (name) => [name, await obtain(name)]));
  const cache = await caches.open(CURRENT);
  await Promise.all(responses.map(([name, response]) => cache.put(name, response))).catch(async (error) => {
    await caches.delete(CURRENT); // the disk is full
    throw error;
  });
  await self.skipWaiting();
}

async function obtain(name) {
  if (!name.startsWith("assets/")) return download(name, { cache: "no-cache" });
  const integrity = FILES[name];
  return (
    (await caches.match(name)) ??
    download(name, { integrity }).catch(() => download(name, { integrity, cache: "reload" }))
  );
}

async function download(name, options) {
  const response = await fetch(name.replace(/index\.html$/, "./"), options);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  // Some hosts add to a page, so its checksum would not hold. It carries the deployment's hash instead.
  if (name.endsWith(".html") && !(await response.clone().text()).includes(DEPLOYMENT)) {
    throw new Error(`${name} belongs to another deployment`);
  }
  // An unread body would hold one of the few connections that the other downloads are waiting for.
  await response.clone().blob();
  return response;
}

/** The deployment before this one is kept too, for tabs that are still showing it. */
async function takeOver() {
  const older = (await caches.keys()).filter((key) => key.startsWith(PREFIX) && key !== CURRENT);
  await Promise.all(older.slice(0, -1).map((key) => caches.delete(key)));
  await self.clients.claim();
}

async function storedFirst(name, request) {
  // The browser keeps the code that it compiled on the first visit with its own copy of the file.
  if (name.endsWith(".wasm") && request.cache !== "reload") {
    const compiledBefore = await fetch(request.url, { cache: "only-if-cached", mode: "same-origin" }).catch(() => {});
    if (compiledBefore?.ok) return compiledBefore;
  }
  return (await stored(name)) ?? fetch(request);
}

/** A new deployment reaches people on their next visit, unless the network is slow, cut or absent. */
async function newestFirst(name, request) {
  // Past the browser's cache, in which a host may keep a page for minutes after its files are gone.
  const fresh = fetch(request, { cache: "no-cache" });
  const whole = fresh.then(async (response) => (await response.clone().blob()) && response);
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([whole.catch(() => {}), late]);
  return response?.status < 400 ? response : ((await stored(name, { cacheName: CURRENT })) ?? fresh);
}

function stored(name, options) {
  return caches.match(name, { ignoreVary: true, ...options }).catch(() => {});
}
