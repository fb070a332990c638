// What the tests of exports and the benchmark of a page's start share.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { closeSync, mkdirSync, mkdtempSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const scratch = mkdtempSync(join(tmpdir(), "clew-"));
let runs = 0;

/** Gives what it prints, and throws if it fails or hangs. */
export function run(program, ...flags) {
  // Wine starts processes that outlive a program. They would hold a pipe open, and the reader would wait for them.
  const files = ["out", "err"].map((stream) => join(scratch, `${++runs}.${stream}`));
  const streams = files.map((file) => openSync(file, "w"));
  const ended = spawnSync(program, flags, { stdio: ["ignore", ...streams], timeout: 180_000, killSignal: "SIGKILL" });
  streams.forEach((stream) => closeSync(stream));
  const [out, err] = files.map((file) => readFileSync(file, "utf8"));
  if (ended.status !== 0)
    throw new Error(`${program} ${flags.join(" ")}: ${ended.error ?? ended.signal ?? ended.status}\n${err}`);
  return out;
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

/** Of 8,000 samples a second, in 8 bits. */
export function writeWav(file, samples) {
  const head = Buffer.from("RIFF....WAVEfmt \x10\0\0\0\x01\0\x01\0@\x1F\0\0@\x1F\0\0\x01\0\x08\0data....");
  head.writeUInt32LE(samples.length + 36, 4);
  head.writeUInt32LE(samples.length, 40);
  writeFileSync(file, Buffer.concat([head, samples]));
  return file;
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

/** Gives `body` a new tab, and fails if that complains of anything. */
export async function inTabOf(browser, body, options) {
  const seen = await tab(browser, options);
  try {
    await body(seen, seen.page);
    assert.deepEqual(seen.errors, []);
  } finally {
    await seen.close();
  }
}

/** Serves on this machine until the tests end, and gives the port. */
export async function serve(answer) {
  const server = createServer(answer);
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening).unref());
  return server.address().port;
}

export const lastLine = (text) => text.trim().split("\n").at(-1);

/** Waits until `check` gives something, and gives that. */
export async function until(check, what) {
  for (const began = Date.now(); Date.now() - began < 120_000; await setTimeout(50)) {
    const found = await check();
    if (found) return found;
  }
  throw new Error(`never: ${what?.() ?? check}`);
}

/** A tab, with all that it has printed, complained of and asked the network for. */
export async function tab(browser, options = {}) {
  return tabIn(await browser.newContext({ viewport: { width: 640, height: 400 }, ...options }));
}

async function tabIn(context) {
  const page = await context.newPage();
  const seen = { page, lines: [], errors: [], requests: [], close: () => context.close() };
  /** One that shares its storage. */
  seen.another = () => tabIn(context);
  /** A pattern for the browser's complaints that a test brings about, which then count as printed lines. */
  seen.expected = undefined;
  page.on("console", (message) => {
    const isError = message.type() === "error" && !seen.expected?.test(message.text());
    (isError ? seen.errors : seen.lines).push(message.text());
  });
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
