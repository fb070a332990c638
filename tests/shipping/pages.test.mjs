// A page among other scripts, and the zip of one on a web site.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { crc32, deflateSync } from "node:zlib";
import {
  allowingCookies,
  exported,
  gameOf,
  inTabOf,
  launch,
  run,
  scratch,
  serve,
  until,
  writeWav,
} from "./browser.mjs";
import { phoneOf, sideways } from "./phone.mjs";

const browser = await launch();
after(() => browser.close().then(() => rmSync(scratch, { recursive: true })));

// Before any test, since `after` runs as soon as those that have been declared are done.
const site = join(scratch, "site");
const server = { asked: [], isDown: false, gate: Promise.resolve() };
const types = { ".html": "text/html", ".js": "text/javascript" };
const port = await serve(async (request, response) => {
  const name = request.url.slice(1) || "index.html";
  if (name.startsWith("part-")) server.asked.push(name);
  await server.gate;
  if (server.isDown) return response.destroy();
  response.setHeader("content-type", types[extname(name)] ?? "application/octet-stream");
  response.setHeader("cache-control", "no-store").end(readFileSync(join(site, name)));
});
const address = `http://localhost:${port}/`;

const plain = gameOf("plain", "input.began:connect(function(action) print(action) end)", "width=320\nheight=148");
writeFileSync(join(plain, "keys.mwl"), "[action]\nid=undo\nkeys=ctrl+z\n[/action]\n");
const html = exported(plain, "web", "plain.html");

test("an error in somebody else's script leaves the game alone", () =>
  inTabOf(browser, async (seen, page) => {
    await seen.open(html);
    await seen.play(5);
    await page.addScriptTag({ content: "setTimeout(() => { throw new Error('an extension') })" });
    await until(() => seen.errors.pop());
    await seen.play(5);
    assert.ok(await page.locator("#cover").isHidden());
  }));

test("a Command chord arrives each time, though a Mac never tells of its key coming up", () =>
  inTabOf(browser, async (seen, page) => {
    await seen.open(html);
    await seen.play(5);
    const protocol = await page.context().newCDPSession(page);
    for (let round = 0; round < 2; round++) {
      await page.keyboard.down("Meta");
      await protocol.send("Input.dispatchKeyEvent", { type: "keyDown", code: "KeyZ", key: "z", modifiers: 4 });
      await seen.printed(/^undo$/);
      await page.keyboard.up("Meta");
      await seen.play(3);
    }
  }));

test("a key's label is learnt as it is pressed", () =>
  inTabOf(browser, async (seen, page) => {
    const script = 'input.began:connect(function(action) print(`{action} is {input.keyLabel("w")}`) end)';
    await seen.open(exported(gameOf("labels", script), "web", "labels.html"));
    await seen.play(5);
    const protocol = await page.context().newCDPSession(page);
    await protocol.send("Input.dispatchKeyEvent", { type: "keyDown", code: "KeyW", key: "z" });
    await seen.printed(/^up is Z$/);
  }));

test("a button that is hidden takes no tap", () =>
  inTabOf(
    browser,
    async (seen, page) => {
      await seen.open(html);
      await seen.play(5);
      await page.waitForFunction(() => getComputedStyle(document.querySelector("#full")).opacity === "0");
      const { x, y } = await page.locator("#full").boundingBox();
      await page.touchscreen.tap(x + 20, y + 20);
      await seen.printed(/^click$/);
      assert.equal(await page.evaluate(() => document.fullscreenElement), null);
    },
    phoneOf(sideways),
  ));

/** Noise, with one channel full, so that it is as large as it looks. */
function noisyImage(side, channel) {
  const rows = randomBytes(side * (3 * side + 1));
  for (let row = 0; row < rows.length; row += 3 * side + 1) {
    rows[row] = 0;
    for (let at = row + 1 + channel; at < row + 3 * side + 1; at += 3) rows[at] = 255;
  }
  const word = (number) => Buffer.from(number.toString(16).padStart(8, "0"), "hex");
  const chunk = (name, ...pieces) => {
    const body = Buffer.concat([Buffer.from(name), ...pieces]);
    return [word(body.length - 4), body, word(crc32(body))];
  };
  const header = chunk("IHDR", word(side), word(side), Buffer.from([8, 2, 0, 0, 0]));
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    ...header,
    ...chunk("IDAT", deflateSync(rows)),
    ...chunk("IEND"),
  ]);
}

const large = gameOf(
  "large",
  `local shown = things.new("sprite", { image = "red.png", x = 80, y = 50 })
  input.began:connect(function(action)
    if action == "right" then shown.image = "green.png" elseif action == "up" then sound.play("wind.wav") end
    print(action)
  end)`,
  "width=160\nheight=100",
);
writeFileSync(join(large, "red.png"), noisyImage(1100, 0));
writeFileSync(join(large, "green.png"), noisyImage(1100, 1));
writeWav(join(large, "wind.wav"), randomBytes(2_400_000));
run("unzip", "-q", exported(large, "web", "large.zip"), "-d", site);

/** Which channel is brightest in the middle of the page. */
async function brightest(page) {
  const bytes = [...(await page.screenshot({ clip: { x: 100, y: 100, width: 40, height: 40 } }))];
  return page.evaluate(async (png) => {
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    context.drawImage(
      await createImageBitmap(new Blob([new Uint8Array(png)]), {
        resizeWidth: 1,
        resizeHeight: 1,
        resizeQuality: "high",
      }),
      0,
      0,
    );
    const pixel = [...context.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    return pixel.indexOf(Math.max(...pixel));
  }, bytes);
}

test("a zip's parts load as they are needed, and the game waits behind a bar until they come", () =>
  inTabOf(browser, async (seen, page) => {
    assert.equal(readdirSync(site).filter((name) => name.startsWith("part-")).length, 3);
    await page.goto(address);
    await seen.play(10);
    assert.equal(server.asked.length, 1);
    assert.equal(await brightest(page), 0);

    seen.expected = /Failed to load resource/;
    for (const key of ["ArrowRight", "ArrowUp"]) {
      let open;
      server.gate = new Promise((resolve) => (open = resolve));
      await page.keyboard.press(key);
      await page.locator("#loading").waitFor();
      const ticks = await seen.ticks();
      assert.equal(await brightest(page), key === "ArrowRight" ? 0 : 1, "the last whole picture stays");
      server.isDown = true;
      open();
      await page.getByText("Waiting for the network.").waitFor();
      assert.equal(await seen.ticks(), ticks);
      server.isDown = false;
      await seen.play(5);
      assert.ok(await page.locator("#loading").isHidden());
      assert.equal(await brightest(page), 1);
    }
    assert.equal(new Set(server.asked).size, 3);
    assert.deepEqual(
      seen.lines.filter((line) => line.includes("warning")),
      [],
    );
  }));

test("a hosted page can be installed, and then plays with no network", () =>
  inTabOf(allowingCookies, async (seen, page) => {
    await page.goto(address);
    await seen.play(5);
    await page.evaluate(() => navigator.serviceWorker.ready);
    const protocol = await page.context().newCDPSession(page);
    assert.deepEqual((await protocol.send("Page.getInstallabilityErrors")).installabilityErrors, []);
    await page.evaluate(() => dispatchEvent(new Event("appinstalled")));
    await until(() => page.evaluate(async () => (await (await caches.open("clew /")).keys()).length === 8));

    seen.expected = /Failed to load resource|fetching the script/;
    server.isDown = true;
    await page.goto(address);
    await seen.play(5);
    await page.keyboard.press("ArrowRight");
    await seen.printed(/^right$/);
    await seen.play(5);
    assert.equal(await brightest(page), 1);
    server.isDown = false;
  }));
