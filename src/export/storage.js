// A game's documents in IndexedDB, behind a copy in memory that the player reads and writes without waiting. Rules:
//
// - Another tab may have changed a document since this one read it. So each change says what it is a change to, and
//   the transaction that stores it settles any conflict: profiles and settings are merged, and both saves are kept.
// - A page that is closing cannot wait for a transaction. What is still unstored goes into a journal in localStorage,
//   which the next page carries out. A mark in the database sees to it that nothing is carried out twice.
// - What Clew 0.1.0 put in localStorage is brought over, and left where it is.

"use strict";

/** @type {(id: string) => Promise<IDBDatabase | undefined>} */
window.connectStorage = (id) =>
  new Promise((opened) => {
    const request = indexedDB.open(`clew/${id}`);
    request.onupgradeneeded = () => ["files", "marks"].forEach((name) => request.result.createObjectStore(name));
    request.onsuccess = () => opened(request.result);
    request.onerror = () => opened(undefined);
  }).catch(() => undefined);

/** @type {(id: string, database: IDBDatabase | undefined, merge: Merge) => Promise<GameStorage>} */
window.openStorage = async (id, database, merge) => {
  /** @type {Map<string, Uint8Array>} */
  const files = new Map();
  const journalPrefix = `clew-journal/${id}/`;
  const writer = `${Date.now()}-${Math.random()}`;
  const channel = new BroadcastChannel(`clew/${id}`);
  /** At most two: one that is being stored, and one that gathers changes. @type {Batch[]} */
  const batches = [];
  let serial = 0;
  let revision = 0;
  let isStoring = false;
  let hasFailed = false;
  let problem = "";

  const encode = (/** @type {Uint8Array | undefined} */ bytes) =>
    bytes && btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const decode = (/** @type {string | undefined} */ text) =>
    text ? Uint8Array.from(atob(text), (character) => character.charCodeAt(0)) : undefined;
  const same = (/** @type {Uint8Array | undefined} */ a, /** @type {Uint8Array | undefined} */ b) =>
    a && b ? indexedDB.cmp(a, b) === 0 : a === b;

  /** A browser may forbid it, or have no room. @type {<T>(use: (local: Storage) => T) => T | undefined} */
  function withLocalStorage(use) {
    try {
      return use(localStorage);
    } catch {
      return undefined;
    }
  }

  const localEntries = (/** @type {string} */ prefix) =>
    withLocalStorage((local) => Object.entries(local).filter(([key]) => key.startsWith(prefix))) ?? [];

  /** @type {(mode: IDBTransactionMode, work: (files: IDBObjectStore, marks: IDBObjectStore) => void) => Promise<void>} */
  const transact = (mode, work) =>
    new Promise((done, failed) => {
      if (!database) return done();
      const transaction = database.transaction(["files", "marks"], mode, { durability: "strict" });
      transaction.oncomplete = () => done();
      transaction.onabort = () => failed(transaction.error);
      work(transaction.objectStore("files"), transaction.objectStore("marks"));
    });

  /** Gives the keys that it has changed. @type {(stored: IDBObjectStore, key: string, change: Change, now?: Uint8Array) => string[]} */
  function settle(stored, key, { was, bytes }, now) {
    const keys = [key];
    if (now && !same(now, was) && bytes && key.endsWith(".data")) bytes = merge(key, was, bytes, now);
    if (now && !same(now, was) && !same(now, bytes) && key.endsWith(".save")) {
      keys.push(`${key.split(/[.~]/)[0]}~${Math.random().toString(16).slice(2, 10)}.save`);
      stored.put(now, keys[1]);
    }
    if (bytes) stored.put(bytes, key);
    else stored.delete(key);
    return keys;
  }

  /** @type {(mark: string, value: string | number, changesAfter: (last: any) => Changes) => Promise<void>} */
  async function commit(mark, value, changesAfter) {
    /** @type {string[]} */
    const keys = [];
    await transact("readwrite", (stored, marks) => {
      const last = marks.get(mark);
      last.onsuccess = () => {
        for (const [key, change] of changesAfter(last.result)) {
          const now = stored.get(key);
          now.onsuccess = () => keys.push(...settle(stored, key, change, now.result));
          marks.put(value, mark);
        }
      };
    });
    if (keys.length > 0) channel.postMessage(keys);
    return refresh(keys, mark === writer ? batches[0] : undefined);
  }

  /** @type {(mark: string, batch: Batch) => Promise<void>} */
  const commitBatch = (mark, batch) =>
    commit(mark, batch.serial, (last) => (last >= batch.serial ? new Map() : batch.changes));

  /** Brings the copy in memory up to date, but for what this page has yet to store. @type {(keys?: string[], stored?: Batch) => Promise<void>} */
  function refresh(keys, justStored) {
    return transact("readonly", (stored) => {
      const take = (/** @type {string} */ key) => {
        const now = stored.get(key);
        now.onsuccess = () => {
          const isUnstored = batches.some((batch) => batch !== justStored && batch.changes.has(key));
          if (isUnstored || same(files.get(key), now.result)) return;
          if (now.result) files.set(key, now.result);
          else files.delete(key);
          revision++;
        };
      };
      if (keys) return keys.forEach(take);
      const all = stored.getAllKeys();
      all.onsuccess = () => new Set([...files.keys(), ...all.result.map(String)]).forEach(take);
    });
  }

  /** @type {(batch: Batch, key: string, change: Change) => void} */
  function add(batch, key, change) {
    batch.changes.set(key, { was: (batch.changes.get(key) ?? change).was, bytes: change.bytes });
  }

  async function store() {
    if (isStoring) return;
    isStoring = true;
    try {
      for (; batches.length > 0; batches.shift()) await commitBatch(writer, batches[0]);
      hasFailed = false;
      withLocalStorage((local) => local.removeItem(journalPrefix + writer));
    } catch {
      if (!hasFailed) problem = "the browser's storage is full, so progress is not being kept; download your saves";
      hasFailed = true;
      // The later changes may be what makes room.
      for (const later of batches.splice(1)) {
        batches[0].serial = later.serial;
        for (const [key, change] of later.changes) add(batches[0], key, change);
      }
      setTimeout(store, 5000);
    }
    isStoring = false;
  }

  /** @type {(key: string, bytes?: Uint8Array) => void} */
  function change(key, bytes) {
    if (serial === 0) navigator.storage?.persist?.().catch(() => {});
    if (batches.length < (isStoring ? 2 : 1)) batches.push({ serial: 0, changes: new Map() });
    const batch = batches[batches.length - 1];
    batch.serial = ++serial;
    add(batch, key, { was: files.get(key), bytes });
    if (bytes) files.set(key, bytes);
    else files.delete(key);
    // All that one frame writes is stored together, or not at all.
    if (!hasFailed) queueMicrotask(store);
  }

  async function carryOutJournals() {
    for (const [key, text] of localEntries(journalPrefix)) {
      for (const { serial, changes } of /** @type {JournalBatch[]} */ (JSON.parse(text))) {
        const decoded = new Map(
          changes.map(([name, was, bytes]) => [name, { was: decode(was), bytes: decode(bytes) }]),
        );
        await commitBatch(key.slice(journalPrefix.length), { serial, changes: decoded });
      }
      withLocalStorage((local) => local.getItem(key) === text && local.removeItem(key));
    }
    const monthAgo = String(Date.now() - 30 * 24 * 3600 * 1000);
    await transact("readwrite", (_, marks) => marks.delete(IDBKeyRange.upperBound(monthAgo)));
  }

  async function bringOverOldSaves() {
    for (const [key, text] of localEntries(`clew/${id}/`)) {
      const name = key.slice(key.lastIndexOf("/") + 1);
      await commit(
        key,
        text,
        (last) => new Map(last === text ? [] : [[name, { was: decode(last), bytes: decode(text) }]]),
      );
    }
  }

  if (database) {
    for (const step of [bringOverOldSaves, carryOutJournals]) {
      await step().catch((error) => (problem = `some earlier progress could not be brought back: ${error}`));
    }
    await refresh();
  }
  channel.onmessage = (event) => refresh(event.data);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());

  return {
    read: (key) => files.get(key),
    write(key, bytes) {
      if (!database) throw new Error("this browser lets the page store nothing");
      change(key, bytes);
    },
    erase: (key) => files.has(key) && change(key),
    keys: () => [...files.keys()],
    revision: () => revision,
    takeProblem() {
      const taken = problem;
      problem = "";
      return taken;
    },
    writeJournal() {
      if (batches.length === 0) return;
      const journal = batches.map(({ serial, changes }) => ({
        serial,
        changes: [...changes].map(([key, { was, bytes }]) => [
          key,
          /\.(data|save)$/.test(key) ? encode(was) : undefined,
          encode(bytes),
        ]),
      }));
      withLocalStorage((local) => local.setItem(journalPrefix + writer, JSON.stringify(journal)));
    },
  };
};
