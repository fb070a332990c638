// Scripts are compiled in a page. tests/luawe/jit/compare.cpp holds that tier against the interpreter under Node.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { exported, gameOf, launch, root, run, scratch, tab } from "./browser.mjs";

const browser = await launch();
after(() => browser.close().then(() => rmSync(scratch, { recursive: true })));

const game = gameOf(
  "hot",
  `local swarm, bytes = {}, buffer.create(256)
  for i = 1, 500 do swarm[i] = things.new("rect", { x = i, data = { pull = vector.one } }) end
  while true do
    for i, thing in swarm do
      thing.data.pull += vector.create(math.sin(i), math.random())
      thing.x, thing.y = (thing.x + thing.data.pull.x) % 640, buffer.readu8(bytes, i % 256)
      buffer.writeu8(bytes, i % 256, #tostring(thing.x // 1) + thing.y)
    end
    wait()
  end`,
);
const html = exported(game, "web", "hot.html");
const flags = ["--headless", "--ticks", "200", "--seed", "1", "--hash", "--interpret"];
const wanted = run(join(root, "build/clew"), "run", game, ...flags).trim();

/** The player itself is compiled by WebAssembly.instantiate, so only scripts' modules come here. */
function countModules(allows) {
  window.modules = { tried: 0, made: 0 };
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(Instance, given) {
      window.modules.tried++;
      if (!allows) throw new Error("no new code");
      const instance = new Instance(...given);
      window.modules.made++;
      return instance;
    },
  });
}

for (const allows of [true, false]) {
  test(`a hot script has the interpreter's hash where new code is ${allows ? "allowed" : "refused"}`, async () => {
    const seen = await tab(browser);
    await seen.page.addInitScript(countModules, allows);
    await seen.open(html, { ticks: 200, seed: 1, headless: "", hash: "" });
    assert.equal(await seen.printed(/^tick 200 hash/), wanted);
    const { tried, made } = await seen.page.evaluate(() => window.modules);
    assert.ok(tried > 0 && tried < 20, `${tried} modules`);
    assert.equal(made, allows ? tried : 0);
    await seen.close();
  });
}
