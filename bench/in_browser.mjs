// Times a game's page beside other libraries in Chromium. It needs `make players`.
//
// A round's time is the median of a frame's callbacks on the page's thread, after the first quarter of them. A figure is
// the median of seven interleaved rounds. The page's clock moves one tick for each frame, and the driver finishes between
// frames, so software WebGL's own slowness is left out.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { exported, launch, root, run, scratch, tab } from "../tests/shipping/browser.mjs";

const installed = join(root, "build/bench/peers");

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

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

async function measure(browser, open) {
  const seen = await tab(browser, { viewport: { width: 1280, height: 720 } });
  await seen.page.addInitScript(takeOverFrames);
  await open(seen);
  const answer = await seen.printed(/^\d+\.\d\d$/);
  const times = await seen.page.evaluate(() => window.times.slice(window.times.length / 4));
  await seen.close();
  return { answer, time: median(times) };
}

/** `script` sets `window.scenes`, which has a function for each name in `libraries`. All must print one answer. */
export async function compare({ title, game, script, packages, libraries }) {
  run("npm", "install", "--silent", "--no-save", "--prefix", installed, ...packages);
  const browser = await launch();
  const html = exported(join(root, game), "web", "bench.html");
  const rounds = [];
  while (rounds.length < 7) {
    const round = { Clew: await measure(browser, (seen) => seen.open(html)) };
    for (const [name, library] of Object.entries(libraries)) {
      round[name] = await measure(browser, async ({ page }) => {
        await page.goto("data:text/html,<body style='margin:0'>");
        await page.addScriptTag({ path: join(installed, "node_modules", library) });
        await page.addScriptTag({ path: join(root, script) });
        await page.evaluate((scene) => window.scenes[scene](), name);
      });
    }
    rounds.push(round);
  }
  await browser.close();
  rmSync(scratch, { recursive: true });

  const timeOf = (name) => median(rounds.map((round) => round[name].time)).toFixed(1);
  console.log(`${title} in Chromium: ${timeOf("Clew")} ms a frame`);
  for (const name in libraries) {
    const [theirs, ours] = [rounds[0][name].answer, rounds[0].Clew.answer];
    if (theirs !== ours) throw new Error(`${name} ends on ${theirs}, and Clew on ${ours}`);
    const ratios = rounds.map((round) => round.Clew.time / round[name].time);
    const [middle, least, most] = [median(ratios), Math.min(...ratios), Math.max(...ratios)].map((x) => x.toFixed(2));
    console.log(`  ${middle} (${least} to ${most}) of ${name}: ${timeOf(name)} ms`);
  }
}
