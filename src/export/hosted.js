// Only in the page of a zip: fetches the parts of its pack, and keeps the whole for playing offline.

"use strict";

window.openHosted = (parts, onProgress, budget) => {
  let end = 0;
  const all = parts.map(([name, size]) => ({
    name,
    size,
    start: (end += size) - size,
    bytes: /** @type {Uint8Array | undefined} */ (undefined),
    /** When the game last asked for it. The first parts are read without asking, so they stay. */
    used: 0,
    arrival: /** @type {Promise<void> | undefined} */ (undefined),
  }));
  const within = (/** @type {number} */ offset, /** @type {number} */ size) =>
    all.filter((part) => part.start < offset + size && offset < part.start + part.size);

  // Another site's frame cannot be installed, and its site has a cache of its own.
  const isOwnPage = window.isSecureContext && window === window.top && location.protocol !== "file:";
  const opening = isOwnPage ? caches.open(`clew ${new URL(".", location.href).pathname}`).catch(() => {}) : undefined;

  /** The game asks for a file just before it reads it, and in every frame that it waits, so those parts are recent. */
  function dropIdleParts() {
    const held = all.filter((part) => part.bytes && part.used < Infinity).sort((a, b) => a.used - b.used);
    let size = held.reduce((sum, part) => sum + part.size, 0);
    for (const part of held) {
      if (size <= budget || performance.now() - part.used < 5000) return;
      size -= part.size;
      part.bytes = part.arrival = undefined;
    }
  }

  /** Bytes of the parts that are being waited for. */
  let [wanted, arrived] = [0, 0];
  async function load(/** @type {(typeof all)[0]} */ part) {
    const cache = await opening;
    const bytes = new Uint8Array(part.size);
    for (let filled = 0; filled < part.size;) {
      arrived -= filled;
      filled = 0;
      try {
        // A part is named by its hash, so one that was kept is never stale.
        const kept = await cache?.match(part.name);
        const response = kept ?? (await fetch(part.name));
        if (!response.ok || !response.body) throw new Error(`${response.status}`);
        const reader = response.body.getReader();
        for (let piece; (piece = (await reader.read()).value); filled += piece.length) {
          bytes.set(piece, filled);
          onProgress((arrived += piece.length) / wanted, "");
        }
        if (filled < part.size) throw new Error("cut short");
        if (!kept) cache?.put(part.name, new Response(bytes)).catch(() => {});
      } catch (error) {
        onProgress(arrived / wanted, `${part.name}: ${error instanceof Error ? error.message : error}`);
        await new Promise((again) => setTimeout(again, 2000));
      }
    }
    dropIdleParts();
    part.bytes = bytes;
    if (all.every((each) => each.bytes || !each.arrival)) {
      wanted = arrived = 0;
      onProgress(undefined, "");
    }
  }
  function ask(/** @type {(typeof all)[0]} */ part) {
    if (!part.arrival) onProgress(arrived / (wanted += part.size), "");
    return (part.arrival ??= load(part));
  }

  /** The page goes in after the parts that it names, and the last version's parts go out after that. */
  async function keep(/** @type {boolean} */ wholly) {
    const cache = await opening;
    if (!cache) return;
    await navigator.serviceWorker.register("offline.js");
    // A tab shares this with the installed game, and must not leave that without a new version's parts.
    if (wholly) await cache.put("installed", new Response());
    for (const { name } of (await cache.match("installed")) ? all : [])
      if (!(await cache.match(name))) await cache.add(name);
    const names = ["index.html", "game.webmanifest", "icon-192.png", "icon-512.png"];
    await cache.addAll(names.map((name) => new Request(name, { cache: "no-cache" })));
    const current = ["installed", ...names, ...all.map((part) => part.name)].map(
      (name) => new URL(name, location.href).href,
    );
    for (const request of await cache.keys()) if (!current.includes(request.url)) await cache.delete(request);
  }

  return {
    size: end,
    loadFirst(count) {
      for (const part of all.slice(0, count)) part.used = Infinity;
      return Promise.all(all.slice(0, count).map(ask));
    },
    fetch(offset, size) {
      const needed = within(offset, size);
      for (const part of needed) part.used = Math.max(part.used, performance.now());
      return needed.filter((part) => !part.bytes && ask(part)).length === 0;
    },
    read(offset, size) {
      const whole = new Uint8Array(size);
      for (const { start, bytes, name } of within(offset, size)) {
        if (!bytes) throw new Error(`${name} has not arrived`);
        whole.set(bytes.subarray(Math.max(0, offset - start), offset + size - start), Math.max(0, start - offset));
      }
      return whole;
    },
    keepForOffline() {
      // With no network, or no room, what was kept before stays.
      const attempt = (/** @type {boolean} */ wholly) => keep(wholly).catch(() => {});
      addEventListener("appinstalled", () => attempt(true));
      attempt(!matchMedia("(display-mode: browser)").matches && !document.fullscreenElement);
    },
  };
};
