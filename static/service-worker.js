// Keeps one whole release of the site, for use offline.
//
// A page names its assets by their hashes, so it never gets another release's.
// Pages come from the network when it answers, so a new release shows at the next
// load. The old release's cache stays until its last tab has closed, because that
// tab may yet ask for the editor or the event log worker.
//
// The site builder puts the constant `release` above this text.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const scope = worker.registration.scope;
const cachePrefix = `stagewalk ${scope} `;
const cacheName = cachePrefix + release.id;
const networkPatience = 3000; // milliseconds

/** @param {string} file */
const isAsset = (file) => file.startsWith("assets/");

/**
 * Whether an answer is the file, and not a page that a host or a proxy sent in its place, such as one to sign in on.
 * @param {string} file
 * @param {Response} response
 */
async function isGenuine(file, response) {
  if (!response.ok || file.endsWith(".html")) return response.ok;
  if (file.endsWith(".wasm")) return (await (await response.clone().blob()).slice(0, 4).text()) === "\0asm";
  return !response.headers.get("Content-Type")?.startsWith("text/html");
}

/**
 * @param {Cache} cache
 * @param {string} file
 */
async function keepFile(cache, file) {
  let response = await fetch(file, { cache: isAsset(file) ? "default" : "no-cache", priority: "low" });
  if (!(await isGenuine(file, response))) {
    response = await fetch(file, { cache: "reload" }); // The browser's own cache may be holding the wrong answer.
    if (!(await isGenuine(file, response))) throw new Error(`the host did not send ${file}`);
  }
  await cache.put(file, response);
}

/** Fetches the release. If any of it is missing, the worker is not installed, and the next visit tries again. */
async function keepRelease() {
  const cache = await caches.open(cacheName);
  await Promise.all(release.files.map((file) => keepFile(cache, file)));
  const page = await (await cache.match("index.html"))?.text();
  if (!page?.includes("{{loader.js}}")) {
    await caches.delete(cacheName);
    throw new Error("index.html belongs to another release");
  }
}

async function dropOtherReleases() {
  const others = (await caches.keys()).filter((name) => name.startsWith(cachePrefix) && name !== cacheName);
  await Promise.all(others.map((name) => caches.delete(name)));
}

/**
 * @param {Request} request
 * @param {string} file
 */
async function networkFirst(request, file) {
  const kept = await caches.match(file, { cacheName });
  if (!kept) return fetch(request);
  const fresh = await Promise.race([
    fetch(request, { cache: "no-cache" }).catch(() => null),
    /** @type {Promise<null>} */ (new Promise((resolve) => setTimeout(resolve, networkPatience, null))),
  ]);
  // A copy, because a host may have redirected index.html, and a page must not come from a redirect.
  return fresh && fresh.status < 500 ? fresh : new Response(kept.body, kept);
}

/** @param {Request} request */
async function cacheFirst(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepRelease()));

worker.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases().then(() => worker.clients.claim())));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const file = request.url.slice(scope.length).replace(/[?#].*/, "").replace(/(^|\/)$/, "$1index.html");
  if (isAsset(file)) event.respondWith(cacheFirst(request));
  else if (release.files.includes(file)) event.respondWith(networkFirst(request, file));
});
