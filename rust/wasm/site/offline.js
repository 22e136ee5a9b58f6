// The service worker. It keeps one whole release of the site, so the page never mixes two.
// The build puts a line before this one that sets RELEASE, a hash of the site, and its FILES.

// Several copies of the site may share a host.
const PREFIX = `sumitaire ${self.registration.scope} `;
const CACHE = PREFIX + RELEASE;

async function store() {
  const cache = await caches.open(CACHE);
  // If one file fails, the old release stays, and the next visit tries again.
  await cache.addAll(FILES.map((path) => new Request(path, { cache: "reload" })));
  await self.skipWaiting();
}

async function takeOver() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request) {
  const address = request.url.replace(/\/index\.html([?#].*)?$/, "/");
  const kept = await caches.match(address, {
    cacheName: CACHE,
    ignoreSearch: true,
    ignoreVary: true,
  });
  return kept ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(store()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
