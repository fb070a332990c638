// 20,000 scripted sprites in Chromium, beside PixiJS and Phaser. It needs `make players`.
//
// A round's time is the median of a frame's callbacks on the page's thread, and a figure the median of seven interleaved
// rounds. The page's clock moves one tick for each frame, and the driver finishes between frames, so software WebGL's own
// slowness is left out.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { exported, launch, root, run, scratch, tab } from "../../../tests/shipping/browser.mjs";

const packages = join(root, "build/bench/peers");
run("npm", "install", "--silent", "--no-save", "--prefix", packages, "pixi.js@8.23.0", "phaser@4.3.0");
const libraries = { PixiJS: "pixi.js/dist/pixi.min.js", Phaser: "phaser/dist/phaser.min.js" };

function takeOverFrames() {
  const [realNow, realFrame] = [performance.now.bind(performance), requestAnimationFrame.bind(window)];
  const getContext = HTMLCanvasElement.prototype.getContext;
  let [now, due, gl] = [0, [], null];
  HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
    const context = getContext.call(this, kind, ...rest);
    if (kind.startsWith("webgl") && this.width > 300) gl = context;
    return context;
  };
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => due.push(callback);
  window.times = [];
  (function frame() {
    const began = realNow();
    now += 1000 / 60;
    const callbacks = due.splice(0);
    for (const callback of callbacks) callback(now);
    if (callbacks.length > 0) window.times.push(realNow() - began);
    gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    realFrame(frame);
  })();
}

const browser = await launch();
const game = exported(join(root, "bench/sprites/clew"), "web", "sprites.html");

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

async function measure(name) {
  const seen = await tab(browser, { viewport: { width: 1280, height: 720 } });
  await seen.page.addInitScript(takeOverFrames);
  if (name === "Clew") {
    await seen.open(game);
  } else {
    await seen.page.goto("data:text/html,<body style='margin:0'>");
    await seen.page.addScriptTag({ path: join(packages, "node_modules", libraries[name]) });
    await seen.page.addScriptTag({ path: join(root, "bench/sprites/web/peers.js") });
    await seen.page.evaluate((scene) => window.scenes[scene](), name);
  }
  const answer = await seen.printed(/^\d+\.\d\d$/);
  const times = (await seen.page.evaluate(() => window.times)).slice(60);
  await seen.close();
  return { answer, time: median(times) };
}

const rounds = [];
while (rounds.length < 7) {
  const round = {};
  for (const name of ["Clew", ...Object.keys(libraries)]) round[name] = await measure(name);
  rounds.push(round);
}
await browser.close();
rmSync(scratch, { recursive: true });

const timeOf = (name) => median(rounds.map((round) => round[name].time)).toFixed(1);
console.log(`20,000 scripted sprites in Chromium: ${timeOf("Clew")} ms a frame`);
for (const name in libraries) {
  const [theirs, ours] = [rounds[0][name].answer, rounds[0].Clew.answer];
  if (theirs !== ours) throw new Error(`${name} ends on ${theirs}, and Clew on ${ours}`);
  const ratios = rounds.map((round) => round.Clew.time / round[name].time);
  const [middle, least, most] = [median(ratios), Math.min(...ratios), Math.max(...ratios)].map((x) => x.toFixed(2));
  console.log(`  ${middle} (${least} to ${most}) of ${name}'s ${timeOf(name)} ms`);
}
