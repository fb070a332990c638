// A page has only the parts of the player that its game uses. exports.test.mjs plays each example's page.

import assert from "node:assert/strict";
import { cpSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import { after, test } from "node:test";
import { exported, gameOf, launch, root, run, scratch, tab, writeWav } from "./browser.mjs";

const browser = await launch();
const seen = await tab(browser);
after(() => browser.close().then(() => rmSync(scratch, { recursive: true })));

const sizeOf = (file) => statSync(file).size;
const empty = exported(gameOf("empty", ""), "web", "empty.html");

function gameWith(name, script, file) {
  const game = gameOf(name, script);
  if (file) cpSync(file, join(game, basename(file)));
  return game;
}

/** It prints the same as under `clew run`, and ends on the same hash. */
async function assertPlaysAlike(game, html) {
  const wanted = run(join(root, "build/clew"), "run", game, "--headless", "--ticks", "9", "--seed", "1", "--hash");
  seen.lines.length = 0;
  await seen.open(html, { ticks: 9, seed: 1, headless: "", hash: "" });
  const last = await seen.printed(/^tick 9 hash/);
  assert.equal([...seen.lines, last].join("\n"), wanted.trim());
  await seen.page.getByText("The game has ended").waitFor();
}

test("an empty game's page is smaller than Phaser, and a kit adds only itself", () => {
  assert.ok(sizeOf(empty) < 1_380_000, `${sizeOf(empty)} bytes`);
  const added = sizeOf(exported(gameOf("physics", 'require("@clew/physics")'), "web", "kit.html")) - sizeOf(empty);
  assert.ok(added > 30_000 && added < 120_000, `${added} bytes`);
});

const sounds = ["tone.ogg", "tone.mp3", "loop.flac"].map((name) => join(root, "tests/audio", name));
for (const file of [...sounds, writeWav(join(scratch, "square.wav"), Buffer.alloc(8000, "@@@@@@@@~~~~~~~~"))]) {
  test(`a page whose only sound is ${basename(file)} has its decoder`, async () => {
    const name = basename(file).replace(".", "-");
    const game = gameWith(name, `sound.play("${basename(file)}", { loop = true })`, file);
    const own = await tab(browser);
    await own.page.addInitScript(() => {
      const get = AudioBuffer.prototype.getChannelData;
      AudioBuffer.prototype.getChannelData = function (channel) {
        window.wasHeard ||= window.samples?.some((sample) => Math.abs(sample) > 0.01);
        return (window.samples = get.call(this, channel));
      };
    });
    await own.open(exported(game, "web", `${name}.html`));
    await own.play(5);
    await own.page.mouse.click(9, 200);
    await own.page.waitForFunction(() => window.wasHeard);
    assert.deepEqual(own.errors, []);
    await own.close();
  });
}

for (const [name, properties, font] of [
  ["written", 'text = "سلام שָׁלוֹם"'],
  ["computed", "text = utf8.char(0x644, 0x627, 0x645, 0x633)"],
  ["pixel", 'text = "Hello", font = "@pixel"'],
  ["variable", 'text = "AVA", font = "variable.ttf#700"', join(root, "tests/text/fonts/variable.ttf")],
]) {
  test(`a page lays out and draws ${name} text`, async () => {
    const game = gameWith(name, `print(things.new("text", { ${properties} }).w)`, font);
    const html = exported(game, "web", `${name}.html`);
    await assertPlaysAlike(game, html);
    await seen.open(html);
    await seen.play(5);
    assert.deepEqual(seen.errors, []);
  });
}

test("a player that lists no parts, as a custom one does not, goes in whole", async () => {
  const wasm = readFileSync(join(root, "build/players/web.wasm"));
  wasm.write("none", wasm.lastIndexOf("clew.parts"));
  writeFileSync(join(scratch, "custom.wasm"), wasm);
  cpSync(join(root, "build/players/web.js"), join(scratch, "custom.js"));
  const game = gameOf("custom", "print(random.number())");
  const html = exported(game, "web", "custom.html", "--player", join(scratch, "custom.wasm"));
  assert.ok(sizeOf(html) > sizeOf(empty) + 400_000);
  await assertPlaysAlike(game, html);
});

test("a page is UTF-8, and plays with other line ends and from a server that names another encoding", async () => {
  const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(empty));
  const server = createServer((_, response) =>
    response.setHeader("content-type", "text/html; charset=iso-8859-1").end(text.replaceAll("\n", "\r\n")),
  );
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening).unref());
  await seen.page.goto(`http://127.0.0.1:${server.address().port}/`);
  await seen.play(5);
  assert.deepEqual(seen.errors, []);
});
