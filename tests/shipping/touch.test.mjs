// Goes through every ready-made screen by touch alone. It leaves screenshots in build/screenshots.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { exported, gameOf, inTabOf, launch, root, scratch, until } from "./browser.mjs";
import { hold, middleOf, phoneOf, sideways, upright } from "./phone.mjs";

const browser = await launch();
after(() => browser.close().then(() => rmSync(scratch, { recursive: true })));

const width = 640;
const html = exported(
  gameOf(
    "screens",
    `local screens = require("@clew/screens")
    achievements.define({ name = "walker", title = "Walker", text = "Take a step.", when = "walked" })
    local hero = things.new("circle", { x = 320, y = 180, radius = 12 })
    state.vars.steps = 0
    screens.title({ subtitle = "Every screen", hint = "{action:move} walks. {action:menu} pauses and saves.", start = function()
      local entry = ui.entry({ "Your name", anchor = "center", modal = true })
      wait()
      print("entry", entry.box.x, entry.box.y, entry.box.w, entry.box.h)
      print("named", entry.submitted:wait())
      entry:close()
    end })
    screens.pause()
    game.loaded:connect(function() print("loaded", state.vars.steps) end)
    input.began:connect(function(action)
      if action == "right" then state.vars.steps += 1 hero.x += 20 print("steps", state.vars.steps) end
    end)
    ui.label({ update = function()
      local menu, rows = ui.find("screen"), {}
      for _, row in menu and menu.shownRows or {} do
        table.insert(rows, table.concat({ row.text, row.value, row.box.x, row.box.y, row.box.w, row.box.h }, ";"))
      end
      if time.tick % 2 == 0 or stages.overlaid then print("rows", input.capturing, table.concat(rows, "|")) end
    end })`,
    `width=${width}\nheight=360\ntitle=The long road home`,
  ),
  "web",
  "screens.html",
);

async function screensOn(seen, screen) {
  const phone = await hold(seen, screen);
  await seen.open(html);
  await seen.play(5);
  const onScreen = async ([x, y, w, h]) => {
    const { picture } = await phone.controls();
    const scale = picture.w / width;
    return { x: picture.x + x * scale, y: picture.y + y * scale, w: w * scale, h: h * scale };
  };
  const latest = () => seen.lines.findLast((line) => line.startsWith("rows")).split("\t");
  async function rows() {
    await phone.settle();
    const all = latest()[2]
      .split("|")
      .filter(Boolean)
      .map((row) => row.split(";"));
    return Promise.all(
      all.map(async ([text, value, ...box]) => ({ text, value, ...(await onScreen(box.map(Number))) })),
    );
  }
  /** Scrolls down to it, and then up. */
  async function find(text) {
    for (const way of [-1, -1, -1, -1, -1, 1, 1, 1, 1, 1, 1, 1]) {
      const shown = await rows();
      const row = shown.find((each) => each.text === text && each.h >= 40);
      if (row) return row;
      const from = middleOf(shown[Math.floor(shown.length / 2)]);
      await phone.drag(from, { x: from.x, y: from.y + way * 90 });
    }
    throw new Error(`no row ${text} is large enough to tap: ${latest()}`);
  }
  async function choose(...texts) {
    for (const text of texts) {
      const row = await find(text);
      const { top, bottom, left, right } = screen.insets;
      assert.ok(
        row.x >= left &&
          row.y >= top &&
          row.x + row.w <= screen.width - right &&
          row.y + row.h <= screen.height - bottom,
        text,
      );
      const controls = Object.keys(await phone.controls());
      assert.deepEqual(
        controls.filter((name) => !["picture", "cancel"].includes(name)),
        [],
        "no control lies over a menu",
      );
      await phone.tap({ x: row.x + row.w - 12, y: row.y + row.h / 2 });
    }
  }
  return { phone, onScreen, rows, find, choose, isCapturing: () => latest()[1] === "true" };
}

for (const [name, screen] of Object.entries({ upright, sideways })) {
  test(`every ready-made screen is worked by touch, ${name}`, () =>
    inTabOf(
      browser,
      async (seen, page) => {
        const { phone, onScreen, rows, find, choose, isCapturing } = await screensOn(seen, screen);
        const shoot = (what) => page.screenshot({ path: join(root, `build/screenshots/${name}-${what}.png`) });
        const back = () => phone.press("cancel");
        await shoot("title");
        await choose("Achievements");
        assert.deepEqual(
          (await rows()).map((row) => row.text),
          ["Walker"],
        );
        await back();
        await choose("Settings", "Text size");
        assert.equal((await find("Text size")).value, "125%");
        await shoot("settings");
        await choose("Controls", "Left");
        assert.ok(isCapturing());
        await shoot("capture");
        await phone.tap({ x: screen.width / 2, y: screen.height / 2 });
        assert.ok(!isCapturing());
        assert.match((await find("Left")).value, /^Left/, "its key is as it was");
        await back();
        await back();
        await choose("New game");

        const entry = await onScreen((await seen.printed(/^entry/)).split("\t").slice(1).map(Number));
        await phone.tap(middleOf(entry));
        assert.equal(await page.evaluate(() => document.activeElement.id), "field", "which brings up the keyboard");
        await page.keyboard.insertText("Ann!");
        await page.evaluate(() => document.execCommand("delete"));
        await phone.protocol.send("Input.imeSetComposition", { text: "ねこ", selectionStart: 2, selectionEnd: 2 });
        await phone.settle();
        await shoot("entry");
        await page.keyboard.insertText("猫");
        await page.keyboard.press("Enter");
        assert.equal(await seen.printed(/^named/), "named\tAnn猫");
        await phone.settle();

        const step = async () => {
          const { left: stick, picture } = await phone.controls();
          assert.equal(stick.y >= picture.y + picture.h, screen === upright, "upright, it has room of its own");
          await phone.tap({ x: stick.x + stick.w - 10, y: stick.y + stick.h / 2 });
          return seen.printed(/^steps/);
        };
        assert.equal(await step(), "steps\t1");
        await shoot("play");
        await phone.press("menu");
        await shoot("pause");
        await choose("Save", "Slot 1");
        await seen.printed(/^Saved/);
        assert.equal(await step(), "steps\t2");
        await phone.press("menu");
        await choose("Save", "Slot 1", "Save over it");
        await seen.printed(/^Saved/);
        await phone.press("menu");
        await choose("Load", "Earlier saves");
        await shoot("load");
        await choose("Slot 1");
        await seen.printed(/^loaded\t1/);
        await phone.press("menu");
        await choose("Resume");
        await phone.press("menu");
        await choose("Title screen", "Leave without saving", "Continue");
        await seen.printed(/^loaded\t2/);
        await phone.press("menu");
        await choose("Title screen", "Leave without saving");
        const quit = middleOf(await find("Quit"));
        await phone.touch("touchStart", quit);
        await phone.settle();
        await phone.touch("touchEnd");
        await page.getByRole("button", { name: "Start again" }).tap();
        await until(async () => (await seen.ticks().catch(() => 0)) > 0);
        await find("New game");
      },
      phoneOf(screen),
    ));
}

test("a phone that is turned in fullscreen has the right size", () =>
  inTabOf(
    browser,
    async (seen, page) => {
      const { phone } = await screensOn(seen, upright);
      await page.tap("#full");
      await page.waitForFunction(() => document.fullscreenElement !== null);
      await phone.protocol.send("Emulation.setDeviceMetricsOverride", {
        width: 844,
        height: 390,
        deviceScaleFactor: 2,
        mobile: true,
      });
      await phone.protocol.send("Emulation.setSafeAreaInsetsOverride", { insets: sideways.insets });
      await page.waitForFunction(() => document.querySelector("canvas").width === 1688);
      assert.deepEqual((await phone.controls()).picture, { x: 94, y: 0, w: 656, h: 369 });
      await page.evaluate(() => document.exitFullscreen());
    },
    phoneOf(upright),
  ));
