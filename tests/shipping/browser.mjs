// What the tests of exports and the benchmark of a page's start share.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const scratch = mkdtempSync(join(tmpdir(), "clew-"));

/** Gives what it prints, and throws if it fails. */
export function run(program, ...flags) {
  return execFileSync(program, flags, { encoding: "utf8", stdio: ["ignore", "pipe", "pipe"], maxBuffer: 1 << 28 });
}

export function exported(game, target, name, ...flags) {
  const file = join(scratch, name);
  run(process.env.CLEW ?? join(root, "build/clew"), "export", game, "--to", target, "-o", file, ...flags);
  return file;
}

export function gameOf(name, script, attributes = "") {
  const folder = join(scratch, name);
  const id = attributes.startsWith("id=") ? "" : `id=${name}`;
  mkdirSync(folder);
  writeFileSync(join(folder, "game.mwl"), `[game]\n${id}\n${attributes}\n[/game]\n`);
  writeFileSync(join(folder, "main.luau"), script);
  return folder;
}

const chromium = () => createRequire(join(root, "build/tools/"))("playwright-core").chromium;
const launching = () => ({
  executablePath: run("which", "chromium").trim(),
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
});

export const launch = () => chromium().launch(launching());

/** For `tab`. The other browser blocks third-party cookies, and with them the storage of another site's frame. */
export const allowingCookies = {
  newContext(options) {
    const profile = join(scratch, "profile");
    mkdirSync(join(profile, "Default"), { recursive: true });
    writeFileSync(join(profile, "Default/Preferences"), JSON.stringify({ profile: { cookie_controls_mode: 0 } }));
    return chromium().launchPersistentContext(profile, { ...launching(), ...options });
  },
};

/** A tab, with all that it has printed, complained of and asked the network for. */
export async function tab(browser, options = {}) {
  return tabIn(await browser.newContext({ viewport: { width: 640, height: 400 }, ...options }));
}

async function tabIn(context) {
  const page = await context.newPage();
  const seen = { page, lines: [], errors: [], requests: [], close: () => context.close() };
  /** One that shares its storage. */
  seen.another = () => tabIn(context);
  page.on("console", (message) => (message.type() === "error" ? seen.errors : seen.lines).push(message.text()));
  page.on("pageerror", (error) => seen.errors.push(String(error)));
  page.on("request", (request) => /^(file|data|blob):/.test(request.url()) || seen.requests.push(request.url()));

  /** Takes the first line that matches out of those that were printed, once there is one. */
  seen.printed = async (pattern) => {
    for (const began = Date.now(); Date.now() - began < 60_000 && seen.errors.length === 0;) {
      const at = seen.lines.findIndex((line) => pattern.test(line));
      if (at >= 0) return seen.lines.splice(at, 1)[0];
      await page.waitForTimeout(20);
    }
    throw new Error(`nothing matched ${pattern}:\n${[...seen.errors, ...seen.lines].join("\n").slice(0, 2000)}`);
  };
  seen.open = async (file, flags) => {
    await page.goto("about:blank");
    // A save goes in as a person would paste it.
    const { load, ...others } = flags ?? {};
    const address = `${new URLSearchParams(others)}${load ? `&load=${load}` : ""}`;
    await page.goto(`${pathToFileURL(file)}#${address}`);
  };
  seen.ticks = () => page.evaluate(() => window.clew.playTicks());
  seen.play = async (ticks) => {
    const from = Math.max(await seen.ticks(), 0);
    await page.waitForFunction((goal) => window.clew.playTicks() >= goal, from + ticks, { timeout: 60_000 });
  };
  return seen;
}
