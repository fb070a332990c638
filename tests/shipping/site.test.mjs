// `make site`: its links, its search and its games, opened from disk.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { inTabOf, launch, root, run } from "./browser.mjs";

const site = join(root, "build/site");
const home = pathToFileURL(join(site, "index.html")).href;
run(join(root, "tools/site/build"));
const browser = await launch();
after(() => browser.close());

const filesIn = (folder, ending) => readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(ending));

test("it has every page of the manual, and every example", () => {
  const wanted = [
    ...filesIn(join(root, "docs"), ".md").map((page) => `docs/${page.replace("README", "index").slice(0, -3)}`),
    ...filesIn(join(root, "examples"), "game.mwl").map((file) => `play/${file.split("/").at(-2)}`),
    ...filesIn(join(root, "examples/lessons"), ".luau").map((file) => `play/${basename(file, ".luau")}`),
  ];
  assert.ok(wanted.length > 50);
  assert.deepEqual(
    wanted.filter((name) => !existsSync(join(site, `${name}.html`))),
    [],
  );
});

test("every link leads to a file, and to a heading that is in it", () => {
  const broken = [];
  let links = 0;
  for (const page of filesIn(site, ".html").filter((file) => !file.startsWith("play/"))) {
    const content = /<main>[^]*<\/main>/.exec(readFileSync(join(site, page), "utf8"))?.[0] ?? "";
    for (const [, link] of content.matchAll(/<(?:a|img) [^>]*(?:href|src)="(?!https:)([^"]+)"/g)) {
      const target = new URL(link, pathToFileURL(join(site, page)));
      const file = fileURLToPath(target);
      const id = `id="${decodeURIComponent(target.hash.slice(1))}"`;
      if (!existsSync(file) || (target.hash && !readFileSync(file).includes(id))) broken.push(`${page}: ${link}`);
      ++links;
    }
  }
  assert.ok(links > 500);
  assert.deepEqual(broken, []);
});

test("a search finds its page, and a function by its bare name", () =>
  inTabOf(browser, async (seen, page) => {
    await page.goto(`${home}?search=coyote+buffering`);
    await page.click("#mdbook-searchresults a[href*='kits/platformer.html']");
    await page.waitForSelector("h1:text-is('The platformer kit'), h1 :text-is('The platformer kit')");
    await page.goto(`${home}?search=cellAt`);
    await page.waitForSelector("#mdbook-searchresults a[href*='reference']");
    assert.deepEqual(seen.requests, []);
  }));

test("the front page leads to an example that plays", () =>
  inTabOf(browser, async (seen, page) => {
    await page.goto(home);
    await page.click("main a[href='examples/roguelite.html']");
    const game = await page.locator("main a:has-text('Play')").evaluate((link) => link.href);
    await page.goto(`${game}#ticks=30&hash`);
    await seen.printed(/^tick 30 hash/);
  }));
