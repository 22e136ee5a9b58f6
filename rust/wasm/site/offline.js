// The service worker. It keeps one whole release of the site, so the page never mixes two.
// The build puts a line before this one that sets RELEASE, a hash of the site, and its FILES.

// Several copies of the site may share a host.
const PREFIX = `sumitaire ${self.registration.scope} `;
const CACHE = PREFIX + RELEASE;

async function store() {
  const cache = await caches.open(CACHE);
  // If one file fails, the old release stays, and the next visit tries again.
  await cache.addAll(FILES.map((path) => new Request(path, { cache: "reload" })));
}

let refilling = null;

/** A browser or its user may clear the cache and leave the worker, which then fills it again. */
async function refill() {
  const kept = (await caches.has(CACHE)) ? await (await caches.open(CACHE)).keys() : [];
  if (kept.length < FILES.length) await store();
}

function refillOnce() {
  // Offline, this fails, and the next request that misses the cache tries again.
  refilling ??= refill()
    .catch(() => {})
    .finally(() => {
      refilling = null;
    });
  return refilling;
}

async function takeOver() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(event) {
  const { request } = event;
  const address = request.url.replace(/\/index\.html([?#].*)?$/, "/");
  const kept = await caches.match(address, {
    cacheName: CACHE,
    ignoreSearch: true,
    ignoreVary: true,
  });
  if (kept === undefined) event.waitUntil(refillOnce());
  return kept ?? fetch(request);
}

self.addEventListener("install", (event) =>
  event.waitUntil(store().then(() => self.skipWaiting())),
);
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event));
});
