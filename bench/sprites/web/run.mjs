// 20,000 scripted sprites in Chromium, beside PixiJS and Phaser. It needs `make players`.
//
// A time is the least of five medians of a frame's callbacks on the page's thread. The page's clock moves one tick for
// each frame, and the driver finishes between frames, so software WebGL's own slowness is left out.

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
  const times = (await seen.page.evaluate(() => window.times)).slice(60).sort((a, b) => a - b);
  await seen.close();
  return { answer, time: times[times.length >> 1] };
}

const results = {};
for (let round = 0; round < 5; round++) {
  for (const name of ["Clew", ...Object.keys(libraries)]) {
    const result = await measure(name);
    if (round === 0 || result.time < results[name].time) results[name] = result;
  }
}
await browser.close();
rmSync(scratch, { recursive: true });

console.log(`20,000 scripted sprites in Chromium: ${results.Clew.time.toFixed(1)} ms a frame`);
for (const name in libraries) {
  const { answer, time } = results[name];
  if (answer !== results.Clew.answer) throw new Error(`${name} ends on ${answer}, and Clew on ${results.Clew.answer}`);
  console.log(`  ${(results.Clew.time / time).toFixed(2)} of ${name}'s ${time.toFixed(1)} ms`);
}
