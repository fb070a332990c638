// The service worker of a hosted page. The network comes first, and then what hosted.js has kept.

"use strict";

self.addEventListener("fetch", (event) => {
  const asked = /** @type {FetchEvent} */ (event);
  const cacheName = `clew ${new URL(".", location.href).pathname}`;
  const name = asked.request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  asked.respondWith(
    fetch(asked.request).catch(async () => (await caches.match(name, { cacheName })) ?? Response.error()),
  );
});
