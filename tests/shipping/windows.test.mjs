// The Windows player, and the Windows command as it comes out of its zip, under Wine.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, openSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { after, test } from "node:test";
import { exported, gameOf, lastLine, root, run, scratch, until } from "./browser.mjs";

after(() => rmSync(scratch, { recursive: true }));

function built(name, ...libraries) {
  const program = join(scratch, `${name}.exe`);
  const flags = ["-std=c++20", "-static", `-I${join(root, "src")}`, "-o", program];
  run("x86_64-w64-mingw32-g++-posix", ...flags, join(root, `tests/shipping/${name}.cpp`), ...libraries);
  return program;
}

test("the Windows program has no console, has the game's title and icon, and draws under Wine", () => {
  const file = exported(
    gameOf("windowed", "", `width=160\nheight=100\nbackground=#204080\ntitle=Árvíztűrő`),
    "windows",
    "ablak ő.exe",
  );
  const bytes = readFileSync(file);
  assert.equal(bytes.readUInt16LE(bytes.readUInt32LE(0x3c) + 92), 2, "the subsystem");
  assert.ok(bytes.includes(Buffer.from("Árvíztűrő\0", "utf16le")) && !bytes.includes("GOES HERE"));
  const picture = join(scratch, "kép.png");
  run("wine", file, "--ticks", "10", "--screenshot", picture);
  run(
    exported(join(scratch, "windowed"), "linux", "windowed-linux"),
    "--headless",
    "--ticks",
    "10",
    "--screenshot",
    `${picture}2`,
  );
  assert.deepEqual(readFileSync(picture), readFileSync(`${picture}2`));
});

test("on Windows, a thread's variables last until they are destroyed", () => {
  run("wine", built("threads", join(root, "build/windows/src/libclew_core.a")));
});

test("on Windows, threads that share many small jobs do each once, and never hang", () => {
  run("wine", built("crew"));
});

test("on Windows, a write waits for a program that has the file open", async () => {
  const game = exported(gameOf("scanned", ""), "windows", "scanned.exe");
  const [scanner, save] = [built("scanner"), join(scratch, "scanned.save")];
  const flags = (ticks) => ["--headless", "--ticks", `${ticks}`, "--save", save];
  run("wine", game, ...flags(1));
  const before = readFileSync(save);

  const holding = spawn("wine", [scanner, "scanned.save"], { cwd: scratch, stdio: ["ignore", "pipe", "ignore"] });
  const signal = AbortSignal.timeout(120_000);
  const ended = once(holding, "exit", { signal });
  await once(holding.stdout, "data", { signal });
  holding.stdout.destroy();
  run("wine", game, ...flags(2));
  assert.deepEqual(await ended, [0, null], "it held the file while the new one was waiting");
  assert.notDeepEqual(readFileSync(save), before);
});

const folder = join(scratch, "Zoë's jeux 日本");
mkdirSync(folder);
run("cpack", "--config", join(root, "build/windows/CPackConfig.cmake"), "-B", join(scratch, "package"));
const zip = readdirSync(join(scratch, "package")).find((name) => name.endsWith(".zip"));
run("unzip", "-q", join(scratch, "package", zip), "-d", folder);
const command = join(folder, zip.slice(0, -".zip".length), "bin/clew.exe");
const onWindows = (path) => `Z:${path.replaceAll("/", "\\")}`;
const clew = (...words) => run("wine", command, ...words);
const game = join(folder, "Főnix 🔥");

/** Starts the command in a window, and gives ways to wait for what it says and to end it. */
function open(...words) {
  const log = join(scratch, `${words[0]}.log`);
  const output = openSync(log, "w");
  const child = spawn("wine", [command, ...words], { stdio: ["ignore", output, output] });
  const ended = once(child, "exit", { signal: AbortSignal.timeout(240_000) });
  const said = () => readFileSync(log, "utf8");
  return {
    ended,
    said,
    seen: (pattern) =>
      until(
        () => pattern.test(said()),
        () => `${pattern} in ${said()}`,
      ),
    async focus(title) {
      const find = () => run("sh", "-c", 'xdotool search --onlyvisible --name "$0" || true', title).trim();
      run("xdotool", "windowfocus", "--sync", await until(find, () => `a window ${title}; ${said()}`));
    },
  };
}

test("the command makes, checks, tests and solves a game in a folder with spaces and accents", () => {
  assert.ok(clew("new", onWindows(game), "--template", "adventure").includes("Főnix 🔥"));
  assert.match(readFileSync(join(game, "game.mwl"), "utf8"), /title=.*Főnix 🔥/);
  writeFileSync(join(game, "énigme.luau"), 'print("árvíz") return 1');
  writeFileSync(join(game, "main.luau"), `require("./énigme")\n${readFileSync(join(game, "main.luau"), "utf8")}`);
  clew("check", onWindows(game));
  assert.match(clew("test", onWindows(game), "--junit", onWindows(join(folder, "résultats.xml"))), /passed/);
  assert.ok(existsSync(join(folder, "résultats.xml")));
  const win = join(folder, "győzelem.input");
  clew("solve", onWindows(game), "--record", onWindows(win));
  const flags = (path) => ["run", path(game), "--headless", "--hash", "--input", path(win), "--screenshot"];
  const there = clew(...flags(onWindows), onWindows(join(folder, "kép.png")));
  assert.equal(there, run(join(root, "build/clew"), ...flags(String), join(folder, "linux.png")));
  assert.match(there, /^árvíz\n/);
  assert.deepEqual(readFileSync(join(folder, "kép.png")), readFileSync(join(folder, "linux.png")));
});

test("it exports to all three targets the bytes that Linux does", () => {
  for (const [target, name] of [
    ["web", "játék.html"],
    ["web", "játék.zip"],
    ["windows", "játék.exe"],
    ["linux", "linux.zip"],
  ]) {
    clew("export", onWindows(game), "--to", target, "-o", onWindows(join(folder, "kész", name)));
    assert.ok(readFileSync(join(folder, "kész", name)).equals(readFileSync(exported(game, target, name))), name);
  }
  run("unzip", "-q", join(folder, "kész/linux.zip"), "-d", folder);
  assert.match(lastLine(run(join(folder, "linux"), "--headless", "--ticks", "5", "--hash")), /^tick 5 hash/);
});

test("it says that a bare Linux program is not marked as executable", () => {
  const words = ["export", onWindows(game), "--to", "linux", "-o", onWindows(join(folder, "kész/bare"))];
  assert.match(run("sh", "-c", 'wine "$@" 2>&1', "sh", command, ...words), /chmod \+x/);
});

test("it reloads a script that is saved, and goes on while its window is dragged", async () => {
  const live = join(folder, "élő");
  mkdirSync(live);
  writeFileSync(join(live, "game.mwl"), "[game]\r\nid=live\r\nwidth=160\r\nheight=100\r\nwindowScale=1\r\n[/game]\r\n");
  const write = (word) =>
    writeFileSync(join(live, "main.luau"), `while true do\r\n  wait(0.1)\r\n  print("${word}", time.tick)\r\nend\r\n`);
  write("régi");
  const playing = open("run", onWindows(live));
  await playing.seen(/régi/);
  write("új");
  await playing.seen(/új/);

  const dragger = spawn("wine", [built("dragger"), "live", "dragging", "enough"], { cwd: scratch, stdio: "ignore" });
  const dropped = once(dragger, "exit", { signal: AbortSignal.timeout(120_000) });
  await until(() => existsSync(join(scratch, "dragging")));
  const before = playing.said().split("\n").length;
  await until(() => playing.said().split("\n").length > before + 10);
  writeFileSync(join(scratch, "enough"), "");
  assert.deepEqual(await dropped, [0, null], "the window was held all that time");
  assert.deepEqual(await playing.ended, [0, null]);
});

test("its debugger stops, and steps back", async (context) => {
  const { DebugClient } = createRequire(join(root, "build/tools/"))("@vscode/debugadapter-testsupport");
  const buggy = join(folder, "hibás");
  mkdirSync(buggy);
  writeFileSync(join(buggy, "game.mwl"), "[game]\r\nid=buggy\r\n[/game]\r\n");
  writeFileSync(join(buggy, "main.luau"), 'print("árvíz")\r\nwait(1)\r\nprint(2)\r\n');
  const adapter = spawn("wine", [command, "debug"], { stdio: ["pipe", "pipe", "ignore"] });
  const ended = once(adapter, "exit", { signal: AbortSignal.timeout(180_000) });
  context.after(() => [adapter.stdin, adapter.stdout].forEach((stream) => stream.destroy()));
  const client = new DebugClient();
  client.defaultTimeout = 120_000;
  client.connect(adapter.stdout, adapter.stdin);
  const path = onWindows(join(buggy, "main.luau"));
  // VS Code gives a drive's letter in either case.
  const place = { path: path.replace("Z:", "z:"), line: 3 };
  await client.hitBreakpoint({ game: onWindows(buggy), headless: true }, place, { line: 3 });
  const [, { body }] = await Promise.all([
    client.stepBackRequest({ threadId: 2 }),
    client.assertStoppedLocation("step", { line: 2 }),
  ]);
  assert.equal(body.stackFrames[0].source.path.replaceAll("/", "\\"), path);
  await client.disconnectRequest();
  assert.deepEqual(await ended, [0, null]);
});

test("its editor adds a level, plays it and saves", async () => {
  const levels = join(folder, "pályák");
  clew("new", onWindows(levels), "--template", "level");
  const editor = open("edit", onWindows(levels));
  await editor.focus("k - Clew");
  run("xdotool", "sleep", "2", "key", "ctrl+l");
  await editor.focus("^\\* .*k - Clew");
  run("xdotool", "key", "F5");
  await editor.focus("playing in Clew");
  run("xdotool", "key", "ctrl+s");
  await until(() => readFileSync(join(levels, "levels.mwl"), "utf8").includes("id=level\n"));
  run("xdotool", "key", "ctrl+q");
  assert.deepEqual(await editor.ended, [0, null], editor.said());
});
