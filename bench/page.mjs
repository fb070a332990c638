// The size of an empty game's page, and the time from opening it to its first frame. It needs `make players`.

import { rmSync, statSync } from "node:fs";
import { exported, gameOf, launch, scratch, tab } from "../tests/shipping/browser.mjs";

const html = exported(gameOf("empty", ""), "web", "empty.html");
const browser = await launch();
const times = [];
for (let round = 0; round < 9; round++) {
  const seen = await tab(browser);
  await seen.open(html);
  await seen.play(1);
  times.push(await seen.page.evaluate(() => performance.getEntriesByName("first frame")[0].startTime));
  await seen.close();
}
await browser.close();
times.sort((a, b) => a - b);
console.log(
  `An empty page: ${statSync(html).size} bytes, and ${times[4].toFixed(0)} ms to its first frame (median of 9)`,
);
rmSync(scratch, { recursive: true });
