// Plays exports in Chromium and under Wine. It leaves a screenshot of each example's page in build/screenshots.

import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { runInThisContext } from "node:vm";
import { allowingCookies, exported, gameOf, inTabOf, lastLine, launch, root, run, scratch, serve } from "./browser.mjs";

const browser = await launch();
after(() => browser.close().then(() => rmSync(scratch, { recursive: true })));

const inTab = (body, options, opener = browser) => inTabOf(opener, body, options);
const small = "width=160\nheight=100\nbackground=#204080";
const examples = readdirSync(join(root, "examples")).filter((name) =>
  existsSync(join(root, "examples", name, "game.mwl")),
);

for (const name of examples) {
  const game = join(root, "examples", name);
  const input = join(game, "tests/demo.input");
  const html = exported(game, "web", `${name}.html`, "--debug");

  test(`${name} plays from a file, and comes back after a reload`, () =>
    inTab(async (seen, page) => {
      await seen.open(html);
      for (const key of ["Enter", "ArrowRight", "Space"]) {
        await seen.play(15);
        await page.keyboard.down(key);
        await seen.play(10);
        await page.keyboard.up(key);
      }
      await page.mouse.click(400, 220);
      await seen.play(60);
      await page.screenshot({ path: join(root, `build/screenshots/${name}.png`) });
      const left = await seen.ticks();
      await page.reload();
      const first = await page.waitForFunction(() => window.clew.playTicks() > 0 && window.clew.playTicks());
      assert.ok((await first.jsonValue()) >= left, "it came back where it was");
      assert.deepEqual(seen.requests, []);
    }));

  test(`${name} ends on one hash everywhere, whichever made its save`, () =>
    inTab(async (seen) => {
      const [linux, windows] = [exported(game, "linux", name), exported(game, "windows", `${name}.exe`)];
      const flags = ["--headless", "--hash", "--input", input];
      const file = (maker) => join(scratch, `${maker}.save`);
      const native = (...command) => ({
        finish: (maker) => lastLine(run(...command, ...flags, ...(maker ? ["--load", file(maker)] : []))),
        saveAt: (ticks, maker) => run(...command, ...flags, "--ticks", `${ticks}`, "--save", file(maker)),
      });
      const address = { headless: "", hash: "", input: readFileSync(input, "utf8") };
      const targets = {
        linux: native(linux),
        windows: native("wine", windows),
        web: {
          async finish(maker) {
            await seen.open(html, { ...address, load: maker ? readFileSync(file(maker), "base64") : "" });
            return seen.printed(/^tick \d+ hash/);
          },
          async saveAt(ticks, maker) {
            await seen.open(html, { headless: "", input: address.input, ticks, save: "" });
            writeFileSync(file(maker), (await seen.printed(/^save /)).slice(5), "base64");
          },
        },
      };

      // Each plays the whole recording, and goes on from the others' saves near its end.
      const wanted = targets.linux.finish();
      const ticks = Number(wanted.split(" ")[1]);
      for (const [maker, target] of Object.entries(targets)) await target.saveAt(Math.floor(ticks * 0.9), maker);
      for (const [loader, target] of Object.entries(targets)) {
        for (const maker of Object.keys(targets))
          assert.equal(await target.finish(maker), wanted, `${maker} to ${loader}`);
      }
    }));
}

test("a save from each platform goes on after an update on the others", () =>
  inTab(async (seen) => {
    const script = (speed, words, more) => `
      local Hero = { speed = ${speed} }
      Hero.__index = Hero
      function Hero:run() self.thing.x += self.speed * random.number() end
      local hero = setmetatable({ thing = things.new("rect", { y = random.number(99) }) }, Hero)
      ${more}
      for lap = 1, 99 do
        hero:run()
        print("${words}", lap, math.floor(hero.thing.x), things.count())
        wait(1)
      end`;
    const targetsOf = (name, ...edits) => {
      const game = gameOf(name, script(...edits), "id=laps");
      return {
        linux: [exported(game, "linux", `${name}-linux`)],
        windows: ["wine", exported(game, "windows", `${name}.exe`)],
        web: exported(game, "web", `${name}.html`),
      };
    };
    const [before, after] = [
      targetsOf("before", 10, "lap", ""),
      targetsOf("after", 500, "round", "things.new('circle')"),
    ];
    const file = (maker) => join(scratch, `${maker}-laps.save`);
    for (const maker of ["linux", "windows"])
      run(...before[maker], "--headless", "--ticks", "150", "--save", file(maker));
    await seen.open(before.web, { headless: "", ticks: 150, save: "" });
    writeFileSync(file("web"), (await seen.printed(/^save /)).slice(5), "base64");

    const flags = (maker) => ["--headless", "--hash", "--ticks", "200", "--load", file(maker)];
    const wanted = run(...after.linux, ...flags("linux"));
    assert.match(wanted, /^round\t4\t\d+\t2\ntick 200 hash/);
    for (const maker of Object.keys(before)) {
      for (const loader of ["linux", "windows"])
        assert.equal(lastLine(run(...after[loader], ...flags(maker))), lastLine(wanted), `${maker} to ${loader}`);
      await seen.open(after.web, { headless: "", hash: "", ticks: 200, load: readFileSync(file(maker), "base64") });
      assert.equal(await seen.printed(/^tick \d+ hash/), lastLine(wanted), `${maker} to web`);
    }
  }));

test("the same WebAssembly gives the same hash under Node, with no browser", async () => {
  const game = join(root, "examples/tides");
  const input = join(game, "tests/demo.input");
  const wanted = lastLine(run(exported(game, "linux", "split", "--split"), "--headless", "--hash", "--input", input));
  const pack = readFileSync(join(scratch, "split.pack"));
  const flags = { headless: "", hash: "", input: readFileSync(input, "utf8") };
  const host = {
    flag: (name) => flags[name],
    packSize: () => String(pack.length),
    hasParts: () => null,
    pack(range) {
      const [offset, size] = range.split(" ").map(Number);
      return pack.subarray(offset, offset + size);
    },
    ended() {},
  };
  const player = (extension) => readFileSync(join(root, `build/players/web.${extension}`));
  const lines = [];
  const print = (line) => lines.push(line);
  const create = runInThisContext(`(document, window) => { ${player("js")}; return createClew }`)({}, {});
  (await create({ host, wasmBinary: player("wasm"), print, printErr() {} }))._main(0, 0);
  assert.equal(lines.at(-1), wanted);
});

/** Runs in a page. The share of pixels that are plainly different in two pictures of one size. */
async function difference(pictures) {
  const [one, other] = await Promise.all(
    pictures.map(async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      return context.getImageData(0, 0, image.width, image.height).data;
    }),
  );
  return one.filter((value, at) => Math.abs(value - other[at]) > 32).length / one.length;
}

test("a page draws the widgets as the program does, in each language", () =>
  inTab(async (seen, page) => {
    const file = join(scratch, "native.png");
    for (const lang of ["en", "fr", "ar", "ja"]) {
      const flags = ["--headless", "--ticks", "30", "--lang", lang, "--screenshot", file];
      run(join(root, "build/clew"), "run", join(root, "examples/widgets"), ...flags);
      const native = readFileSync(file);
      await page.setViewportSize({ width: native.readUInt32BE(16), height: native.readUInt32BE(20) });
      await seen.open(join(scratch, "widgets.html"), { lang });
      await seen.play(30);
      const drawn = await page.screenshot({ style: ".corner { display: none }" });
      const share = await page.evaluate(difference, [[...native], [...drawn]]);
      assert.ok(share < 0.0002, `${lang}: ${share}`);
    }
  }));

test("a page draws each scene of lights, effects and targets as the program does", () =>
  inTab(
    async (seen, page) => {
      const html = exported(join(root, "tests/render/scenes"), "web", "scenes.html", "--debug");
      const pictures = readdirSync(join(root, "tests/pictures/scenes"));
      assert.ok(pictures.length > 10);
      for (const name of pictures) {
        await seen.open(html, { input: `0 flag ${name.slice(0, -".png".length)}` });
        await seen.play(20);
        const drawn = await page.screenshot({ style: ".corner { display: none }" });
        const wanted = readFileSync(join(root, "tests/pictures/scenes", name));
        const share = await page.evaluate(difference, [[...wanted], [...drawn]]);
        assert.ok(share < 0.002, `${name}: ${share}`);
      }
    },
    { viewport: { width: 160, height: 100 } },
  ));

test("a page draws 3D as the program does", () =>
  inTab(
    async (seen, page) => {
      const [still, file] = [join(scratch, "still"), join(scratch, "still.png")];
      cpSync(join(root, "examples/isle"), still, { recursive: true });
      const script = 'require("./creatures") camera3d.x, camera3d.y = 9, 7 wait(0.1) time.scale = 0';
      writeFileSync(join(still, "main.luau"), script);
      run(join(root, "build/clew"), "run", still, "--headless", "--ticks", "20", "--screenshot", file);
      await seen.open(exported(still, "web", "still.html"));
      await seen.play(20);
      const drawn = await page.screenshot({ style: ".corner { display: none }" });
      const share = await page.evaluate(difference, [[...readFileSync(file)], [...drawn]]);
      assert.ok(share < 0.01, `${share}`);
    },
    { viewport: { width: 640, height: 360 } },
  ));

test("an empty game's page takes its flags from its address", () =>
  inTab(async (seen, page) => {
    const game = gameOf("empty", "");
    const html = exported(game, "web", "empty.html");
    await seen.open(html, { ticks: 600, seed: 1, headless: "", hash: "" });
    const linux = run(exported(game, "linux", "empty-linux"), "--headless", "--ticks", "600", "--seed", "1", "--hash");
    assert.equal(await seen.printed(/hash/), linux.trim());
    await seen.open(html, { licenses: "" });
    await page.getByText("SIL Open Font License").waitFor();
  }));

const probe = exported(
  gameOf(
    "probe",
    `sound.play("@coin", { loop = true })
    things.new("text", { text = "Hello", x = 80, y = 50 })
    game.failed:connect(print)
    input.connected:connect(function() print("pad") end)
    input.began:connect(function(action)
      local x, y = input.screenPointer()
      print(action, x // 10, y // 10)
      if action == "up" then input.rumble(0.5, 0.25) elseif action == "confirm" then game.save(1) elseif action == "cancel" then error("<b>oops</b>") end
    end)`,
    `${small}\ntitle="</title><script>window.injected = 1</script>"`,
  ),
  "web",
  "probe.html",
);

test("a title stays text, and the pointer is right after a resize on a dense screen", () =>
  inTab(
    async (seen, page) => {
      await seen.open(probe);
      await seen.play(5);
      assert.equal(await page.title(), "</title><script>window.injected = 1</script>");
      assert.equal(await page.evaluate(() => window.injected), undefined);
      await page.setViewportSize({ width: 320, height: 400 });
      await page.waitForFunction(() => document.querySelector("canvas").width === 640);
      await seen.play(5);
      await page.mouse.click(70, 150);
      await seen.printed(/^click\t3\t2$/);
      await page.touchscreen.tap(250, 270);
      await seen.printed(/^click\t12\t8$/);
    },
    { deviceScaleFactor: 2, hasTouch: true },
  ));

test("a gamepad plays, rumbles and keeps the screen awake", () =>
  inTab(async (seen, page) => {
    await page.addInitScript(() => {
      const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
      window.pad = {
        id: "pad",
        index: 0,
        connected: true,
        mapping: "standard",
        timestamp: 1,
        axes: [0, 0, 0, 0],
        buttons,
        vibrationActuator: { playEffect: async (_, effect) => (window.shaken = effect) },
      };
      const request = async (kind) => ((window.awake = kind), new EventTarget());
      Object.defineProperty(navigator, "wakeLock", { value: { request } });
      navigator.getGamepads = () => [window.pad];
    });
    await seen.open(probe);
    await seen.printed(/^pad$/);
    await page.evaluate(() => (window.pad.axes = [1, 0, 0, 0]));
    await seen.printed(/^right/);
    await page.evaluate(() => (window.pad.buttons[12].pressed = true));
    await seen.printed(/^up/);
    await page.waitForFunction(() => window.shaken);
    assert.deepEqual(await page.evaluate(() => window.shaken), {
      duration: 250,
      strongMagnitude: 0.5,
      weakMagnitude: 0.5,
    });
    assert.equal(await page.evaluate(() => window.awake), "screen");
  }));

test("sound comes back with a tap after each interruption", () =>
  inTab(async (seen, page) => {
    await page.addInitScript(() => {
      navigator.audioSession = {};
      window.AudioContext = class extends AudioContext {
        constructor(...options) {
          super(...options);
          window.audio = this;
        }
        createScriptProcessor(...options) {
          const source = super.createScriptProcessor(...options);
          const measure = ({ outputBuffer }) =>
            (window.peak = Math.max(window.peak, ...outputBuffer.getChannelData(1)));
          queueMicrotask(() => source.addEventListener("audioprocess", measure));
          return source;
        }
      };
    });
    await seen.open(probe);
    await seen.play(5);
    for (let round = 0; round < 2; round++) {
      await page.mouse.click(9, 200);
      await page.waitForFunction(() => window.audio.state === "running");
      await page.evaluate(() => (window.peak = 0));
      await page.waitForFunction(() => window.peak > 0.05);
      assert.equal(await page.evaluate(() => navigator.audioSession.type), "playback", "for an iPhone's silent switch");
      await page.evaluate(() => window.audio.suspend());
      await seen.play(10);
      assert.equal(await page.evaluate(() => window.audio.state), "suspended");
    }
  }));

test("with no storage the game runs, and says that saving failed", () =>
  inTab(async (seen, page) => {
    await page.addInitScript(() => {
      for (const name of ["localStorage", "sessionStorage", "indexedDB"])
        Object.defineProperty(window, name, { get: () => JSON.parse("denied") });
    });
    await seen.open(probe);
    await seen.play(5);
    await page.keyboard.press("Enter");
    await seen.printed(/could not save to the slot '1': this browser lets the page store nothing/);
    await seen.play(5);
  }));

const purse = exported(
  gameOf(
    "purse",
    `state.vars.steps = 0
    game.loaded:connect(function() print("loaded", state.vars.steps) end)
    input.began:connect(function(action)
      if action == "right" then state.vars.steps += 1 end
      if action == "up" then profile.add("coins", 100) game.save(1) end
      if action == "down" then game.load(1) end
      print(action, state.vars.steps, profile.get("coins") or 0, #game.slots, #game.history)
    end)`,
    small,
  ),
  "web",
  "purse.html",
);

/** Presses each key, and gives the steps, coins, slots and earlier saves that the game has at the last. */
async function press(seen, ...keys) {
  let line = "";
  for (const key of keys) {
    await seen.play(3);
    await seen.page.keyboard.press(`Arrow${key}`);
    line = await seen.printed(new RegExp(`^${key.toLowerCase()}\t`));
  }
  return line.split("\t").slice(1).map(Number);
}

test("two tabs lose nothing of each other's", () =>
  inTab(async (one) => {
    const other = await one.another();
    for (const seen of [one, other]) await seen.open(purse);
    await Promise.all([press(one, "Right", "Up", "Up", "Up"), press(other, "Right", "Right", "Up", "Up")]);
    for (const [seen, steps] of [
      [one, 1],
      [other, 2],
    ]) {
      await seen.play(60);
      await seen.page.reload();
      const [ownSteps, coins, slots, earlier] = await press(seen, "Left");
      assert.deepEqual([ownSteps, coins, slots], [steps, 500, 1]);
      assert.ok(earlier > 0, "the save that was replaced is still there");
    }
    assert.deepEqual(other.errors, []);
  }));

test("a tab that is closed comes back in a new one, and can start again", () =>
  inTab(async (first) => {
    const second = await first.another();
    await first.open(purse);
    await press(first, "Right", "Right", "Up");
    await first.page.close({ runBeforeUnload: true });
    await second.open(purse);
    assert.deepEqual((await press(second, "Left")).slice(0, 3), [2, 100, 1]);
    await second.page.click("#saves");
    await second.page.screenshot({ path: join(root, "build/screenshots/saves.png") });
    await second.page.click("#again");
    assert.deepEqual((await press(second, "Left")).slice(0, 3), [0, 100, 1]);
  }));

test("saves go to another browser in a file", () =>
  inTab(async (here) => {
    await here.open(purse);
    await press(here, "Right", "Up", "Right");
    await here.page.click("#saves");
    const [download] = await Promise.all([here.page.waitForEvent("download"), here.page.click("#download")]);
    const file = await download.path();
    await inTab(async (there) => {
      await there.open(purse);
      await there.play(3);
      await there.page.setInputFiles("#chooser", file);
      await there.printed(/^loaded\t2$/);
      assert.deepEqual((await press(there, "Down")).slice(0, 3), [2, 100, 1]);
      await there.printed(/^loaded\t1$/);
    });
  }));

test("what a page of Clew 0.1.0 put in localStorage is brought over, once", () =>
  inTab(async (seen, page) => {
    const save = join(scratch, "purse.save");
    const input = join(scratch, "purse.input");
    writeFileSync(input, "1 down right\n");
    run(exported(join(scratch, "purse"), "linux", "purse-linux"), "--headless", "--input", input, "--save", save);
    await seen.open(purse, { licenses: "" });
    await page.evaluate((text) => localStorage.setItem("clew/purse/1.save", text), readFileSync(save, "base64"));
    await seen.open(purse);
    await press(seen, "Down");
    await seen.printed(/^loaded\t1$/);
    await press(seen, "Right", "Up");
    await page.reload();
    await press(seen, "Down");
    await seen.printed(/^loaded\t2$/);
  }));

test("a lost GL context is told of, and recovers", () =>
  inTab(async (seen, page) => {
    await seen.open(probe);
    await seen.play(5);
    const picture = () => page.screenshot({ clip: { x: 0, y: 100, width: 640, height: 200 } });
    const before = await picture();
    await page.evaluate(() => {
      window.loser = document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context");
      window.loser.loseContext();
    });
    await page.getByText("has taken the game's graphics away").waitFor();
    assert.ok(await page.getByRole("button", { name: "Back to the game" }).isVisible());
    await page.evaluate(() => window.loser.restoreContext());
    await seen.play(10);
    assert.deepEqual(await picture(), before);
  }));

test("no WebGL 2, a file that is cut short and a script error each get a plain message", () =>
  inTab(async (seen, page) => {
    await seen.open(probe);
    await seen.play(5);
    await page.keyboard.press("F6");
    await page.keyboard.press("Backspace");
    await page.locator("a[download='error.input']").waitFor();
    assert.match(seen.errors.pop(), /main.luau:8:.*<b>oops<\/b>/);
    assert.ok(!seen.lines.includes("Saved"), "F6 is the developer's");
    await page.screenshot({ path: join(root, "build/screenshots/error.png") });

    const text = readFileSync(probe, "utf8");
    writeFileSync(join(scratch, "cut.html"), text.slice(0, text.length / 2));
    await seen.open(join(scratch, "cut.html"));
    await page.getByText("This file is cut short").waitFor();
    await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
    await seen.open(probe);
    await page.getByText("This game needs WebGL 2").waitFor();
    assert.equal(seen.errors.splice(0).length, 2);
  }));

for (const [kind, opener, outcome] of [
  ["allowed", allowingCookies, /^Saved/],
  ["blocked", browser, /^could not save to the slot '1'/],
]) {
  test(`its zip plays inside another site's frame, with third-party cookies ${kind}`, () =>
    inTab(
      async (seen, page) => {
        const html = run("unzip", "-p", exported(join(scratch, "probe"), "web", "probe.zip"), "index.html");
        const serving = (body) => serve((_, response) => response.setHeader("content-type", "text/html").end(body));
        const inner = await serving(html);
        const outer = await serving(
          `<iframe src="http://localhost:${inner}/" width=320 height=200 allow="gamepad; fullscreen"></iframe>`,
        );
        await page.goto(`http://127.0.0.1:${outer}/`);
        await page.frames()[1].waitForFunction(() => window.clew.playTicks() > 5);
        await page.mouse.click(100, 100);
        await seen.printed(/^click\t4\t4$/);
        await page.keyboard.press("ArrowLeft");
        await seen.printed(/^left/);
        await page.keyboard.press("Enter");
        await seen.printed(outcome);
      },
      {},
      opener,
    ));
}
