// How long a zip's page keeps the parts that it has fetched.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { runInNewContext } from "node:vm";

const script = readFileSync(new URL("../../src/export/hosted.js", import.meta.url), "utf8");

test("idle parts are dropped past the budget, and fetched again", async () => {
  const size = 10;
  const asked = [];
  let now = 0;
  const page = {
    window: {},
    performance: { now: () => now },
    async fetch(name) {
      asked.push(name);
      return new Response(new Uint8Array(size).fill(Number(name)));
    },
  };
  runInNewContext(script, page);
  const parts = Array.from({ length: 8 }, (_, part) => [String(part), size]);
  const hosted = page.window.openHosted(parts, () => {}, 2 * size);
  const use = async (first, count = 1) => {
    while (!hosted.fetch(first * size, count * size)) await setImmediate();
    return hosted.read(first * size, count * size).at(-1);
  };
  await hosted.loadFirst(1);

  assert.equal(await use(1, 4), 4, "a file may be larger than the budget");
  for (const part of [1, 5, 1, 6, 1, 7]) {
    now += 10_000;
    assert.equal(await use(part), part);
  }
  assert.deepEqual(asked, ["0", "1", "2", "3", "4", "5", "6", "7"]);
  assert.equal(hosted.read(0, size).length, size, "the first parts stay");
  for (const part of [2, 3, 4, 5]) assert.throws(() => hosted.read(part * size, size), /has not arrived/);
  assert.equal(await use(2), 2);
});
