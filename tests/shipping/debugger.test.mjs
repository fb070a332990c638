// `clew debug`, driven by Microsoft's own test client.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { after, test } from "node:test";
import { exported, gameOf, lastLine, root, run, scratch, until } from "./browser.mjs";

const { DebugClient } = createRequire(join(root, "build/tools/"))("@vscode/debugadapter-testsupport");
const clew = join(root, "build/clew");
process.env.XDG_DATA_HOME = join(scratch, "data");
process.env.SDL_AUDIO_DRIVER = "dummy";
after(() => rmSync(scratch, { recursive: true }));

/** An editor's side of one session. */
class Editor extends DebugClient {
  output = { stdout: "", stderr: "", console: "" };

  static async open(context) {
    const editor = new Editor(clew, "debug", "clew");
    editor.defaultTimeout = 120_000;
    editor.on("output", ({ body }) => (editor.output[body.category] += body.output));
    await editor.start();
    context.after(() => editor.stop());
    return editor;
  }

  /** Launches with breakpoints, by file, and gives the first stop. */
  async begin(launch, files = {}, until = "stopped") {
    this.game = launch.game;
    await Promise.all([this.waitForEvent("initialized"), this.launch({ headless: true, ...launch })]);
    for (const [file, breakpoints] of Object.entries(files)) await this.breakAt(breakpoints, file);
    return until === "stopped" ? this.move("configurationDone") : this.end("configurationDone");
  }

  async breakAt(lines, file = "main.luau") {
    const breakpoints = lines.map((each) => (typeof each === "number" ? { line: each } : each));
    return (await this.setBreakpointsRequest({ source: { path: join(this.game, file) }, breakpoints })).body
      .breakpoints;
  }

  /** Gives "reason line" of the stop that `act` leads to. */
  async stopAfter(act) {
    const [{ body }] = await Promise.all([this.waitForEvent("stopped"), act()]);
    this.stopped = body;
    this.frames = (await this.stackTraceRequest({ threadId: body.threadId })).body.stackFrames;
    return `${body.reason} ${this.frames[0].line}`;
  }

  move(command) {
    return this.stopAfter(() => this.send(command, { threadId: this.stopped?.threadId ?? 1 }));
  }

  /** Gives the exit code. */
  async end(command = "continue") {
    const events = ["exited", "terminated"].map((each) => this.waitForEvent(each));
    await this.send(command, { threadId: 1 });
    return (await Promise.all(events))[0].body.exitCode;
  }

  async value(expression, context = "hover", frame = this.frames[0]) {
    return (await this.evaluateRequest({ expression, context, frameId: frame.id })).body.result;
  }

  /** The reference of a scope, or of what is inside it by that path. */
  async reference(scope, ...path) {
    const { scopes } = (await this.scopesRequest({ frameId: this.frames[0].id })).body;
    let { variablesReference } = scopes.find(({ name }) => name === scope);
    for (const step of path) {
      const { variables } = (await this.variablesRequest({ variablesReference })).body;
      ({ variablesReference } = variables.find(({ name }) => name === step));
    }
    return variablesReference;
  }

  async list(variablesReference, page = {}) {
    const { variables } = (await this.variablesRequest({ variablesReference, ...page })).body;
    return Object.fromEntries(variables.map(({ name, value }) => [name, value]));
  }

  async watch(name, ...path) {
    const variablesReference = await this.reference(...path);
    const { dataId } = (await this.dataBreakpointInfoRequest({ variablesReference, name })).body;
    const [status] = (await this.setDataBreakpointsRequest({ breakpoints: [{ dataId }] })).body.breakpoints;
    assert.ok(status.verified);
  }
}

const duel = `local hero = things.new("rect", { name = "hero", x = 10, data = { hp = 5 } })
local rounds = 0
local function hurt(who, damage)
    who.data.hp -= damage
    return who.data.hp
end
task.spawn(function()
    while true do wait(1) end
end)
local function fight()
    local log = { "begun", "\\255" }
    for round = 1, 4 do
        rounds += 1
        local left = hurt(hero, 1)
        wait(0.5)
        print(round, left, #log, random.integer(1000))
    end
end
state.vars.gold = 7
fight()
game.quit()
`;

test("the client's own sequence comes to a breakpoint", async (context) => {
  const editor = await Editor.open(context);
  const game = gameOf("Zoë's duel", duel, "id=duel");
  await editor.hitBreakpoint({ game, headless: true }, { path: join(game, "main.luau"), line: 4 });
});

test("breakpoints have conditions, counts and messages, and move to a statement", async (context) => {
  const editor = await Editor.open(context);
  const breakpoints = [
    { line: 15, condition: "left == 3" },
    { line: 4, hitCondition: "4" },
    { line: 13, logMessage: "round {round} of {hero.name}" },
  ];
  assert.equal(await editor.begin({ game: gameOf("kinds", duel) }, { "main.luau": breakpoints }), "breakpoint 15");
  assert.match(editor.output.stdout, /^round 1 of hero\n1\t4\t2\t\d+\nround 2 of hero\n$/);
  assert.equal(await editor.move("continue"), "breakpoint 4");
  assert.equal(await editor.value("rounds"), "4");
  const [moved, wrong] = await editor.breakAt([6, { line: 5, condition: "who." }]);
  assert.deepEqual([moved.verified, moved.line, wrong.verified], [true, 7, false]);
  assert.equal(await editor.end(), 0);
});

test("steps go over, in, out and back, across waits", async (context) => {
  const editor = await Editor.open(context);
  await editor.begin({ game: gameOf("steps", duel) }, { "main.luau": [14] });
  await editor.breakAt([]);
  const lines = [];
  for (const command of ["stepIn", "next", "stepOut", "next", "next", "stepBack", "stepBack", "stepBack", "next"])
    lines.push(await editor.move(command));
  assert.deepEqual(
    lines,
    [4, 5, 15, 16, 13, 16, 15, 14, 15].map((line) => `step ${line}`),
  );
});

test("it shows tasks, stacks and values, and looking leaves the hash of a plain run", async (context) => {
  const editor = await Editor.open(context);
  const game = gameOf("values", duel);
  await editor.begin(
    { game, seed: 9 },
    { "main.luau": [{ line: 5, condition: "random.number() < 2 and rounds == 2" }] },
  );
  const { threads } = (await editor.threadsRequest()).body;
  assert.deepEqual(
    threads.map(({ name }) => name),
    ["engine", "main.luau (main.luau:5)", "function at line 7 (main.luau:8)"],
  );
  assert.deepEqual(
    editor.frames.map(({ name, line }) => `${name} ${line}`),
    ["hurt 5", "fight 14", "main.luau 20"],
  );
  assert.equal((await editor.stackTraceRequest({ threadId: threads[2].id })).body.stackFrames[0].line, 8);

  assert.deepEqual(await editor.list(await editor.reference("Locals")), { who: "rect 'hero'", damage: "1" });
  assert.equal((await editor.list(await editor.reference("Locals", "who"))).x, "10");
  assert.deepEqual(await editor.list(await editor.reference("Things", "[1]", "data")), { hp: "3" });
  assert.deepEqual(await editor.list(await editor.reference("state", "vars")), { gold: "7" });
  editor.frames.shift();
  assert.equal((await editor.list(await editor.reference("Upvalues"))).rounds, "2");
  const page = { filter: "indexed", start: 1, count: 5 };
  assert.deepEqual(await editor.list(await editor.reference("Locals", "log"), page), { "[2]": '"\\xff"' });
  assert.equal(await editor.value("hurt(hero, 2) + random.integer(1)", "watch"), "2");
  assert.equal(await editor.value("hero.data.hp", "repl"), "3");
  await assert.rejects(editor.value("hero.wings"), /this rect has no 'wings'/);
  await assert.rejects(editor.value("(function() while true do end end)()"), /steps in one tick/);

  assert.equal(await editor.end(), 0);
  const plain = run(clew, "run", game, "--headless", "--seed", "9", "--hash");
  assert.equal(editor.output.stdout + editor.output.console, plain);
});

test("a variable can be set, and the console changes the game", async (context) => {
  const editor = await Editor.open(context);
  await editor.begin({ game: gameOf("changes", duel) }, { "main.luau": [4] });
  await editor.breakAt([]);
  const variablesReference = await editor.reference("Locals");
  const data = await editor.reference("Locals", "who", "data");
  assert.equal(
    (await editor.setVariableRequest({ variablesReference, name: "damage", value: "2 * 5" })).body.value,
    "10",
  );
  await editor.setVariableRequest({ variablesReference: data, name: "hp", value: "50" });
  assert.equal(await editor.value("hurt(who, 20)", "repl"), "30");
  assert.deepEqual(await editor.list(data), { hp: "30" });
  await editor.end();
  assert.match(editor.output.stdout, /^1\t20\t/);
});

test("it continues back through the run, to a breakpoint or to a change", async (context) => {
  const editor = await Editor.open(context);
  await editor.begin({ game: gameOf("past", duel) }, { "main.luau": [21] });
  await editor.breakAt([{ line: 16, condition: "round == 2" }]);
  assert.equal(await editor.move("reverseContinue"), "breakpoint 16");
  await editor.breakAt([]);
  await editor.watch("hp", "Upvalues", "hero", "data");
  assert.equal(await editor.move("reverseContinue"), "data breakpoint 4");
  assert.equal(editor.stopped.text, "This line changes hero.data.hp from 4 to 3.");
  assert.equal(await editor.move("continue"), "data breakpoint 4");
  assert.equal(await editor.value("rounds"), "3");
  editor.frames.shift();
  await editor.watch("round", "Locals");
  assert.equal(await editor.move("reverseContinue"), "data breakpoint 12");
  await editor.setDataBreakpointsRequest({ breakpoints: [] });
  assert.equal(await editor.move("reverseContinue"), "entry 0");
  assert.equal(await editor.end(), 0);
  assert.equal(editor.output.stdout.trim().split("\n").length, 4);
});

test("it stops in a story, and steps through its lines", async (context) => {
  const editor = await Editor.open(context);
  const game = gameOf("told", 'require("@clew/story").run("Start")\ngame.quit()');
  const story = [
    "title: Start",
    "---",
    "<<declare $gold = 1>>",
    "Ada: Hello.",
    "-> Take it",
    "    <<set $gold to $gold + 2>>",
  ];
  story.push("    Ada: There.", "-> Leave it", "<<jump The_End>>", "===", "title: The_End", "---", "Ada: Bye.", "===");
  writeFileSync(join(game, "tale.yarn"), story.join("\r\n"));
  const input = join(game, "play.input");
  writeFileSync(
    input,
    Array.from({ length: 20 }, (_, i) => `${30 * i + 30} down confirm\n${30 * i + 31} up confirm\n`).join(""),
  );
  assert.equal(await editor.begin({ game, input }, { "tale.yarn": [4] }), "breakpoint 4");
  assert.deepEqual([editor.frames[0].name, editor.frames[0].source.path], ["Start", join(game, "tale.yarn")]);
  const lines = [];
  for (let i = 0; i < 5; ++i) lines.push(await editor.move("next"));
  assert.deepEqual(
    lines,
    [5, 6, 7, 9, 13].map((line) => `step ${line}`),
  );
  assert.equal(editor.frames[0].name, "The_End");
  assert.equal(await editor.value("$gold * 2"), "6");
  assert.equal(await editor.move("stepBack"), "step 9");
  await editor.watch("gold", "state", "vars");
  assert.equal(await editor.move("reverseContinue"), "data breakpoint 6");
});

test("it runs test cases, and stops where one fails", async (context) => {
  const editor = await Editor.open(context);
  const game = gameOf(
    "tested",
    "state.vars.n = 0\nwhile true do wait() if input.pressed('confirm') then\n  state.vars.n += 1\nend end",
  );
  mkdirSync(join(game, "tests"));
  const body = (n) => `  test.press("confirm")\n  assert(state.vars.n == ${n}, "wrong count")\nend)\n`;
  const cases = [1, 2].map((n) => `test.case("counts ${n}", function()\n${body(n)}`);
  writeFileSync(join(game, "tests/count.luau"), `local test = require("@clew/test")\n${cases.join("")}`);
  assert.equal(await editor.begin({ game, test: "counts" }, { "tests/count.luau": [3] }), "breakpoint 3");
  assert.equal(await editor.move("continue"), "exception 8");
  await editor.breakAt([3]);
  assert.equal(await editor.move("reverseContinue"), "breakpoint 3");
  assert.equal(editor.frames[0].source.name, "main.luau");
  assert.equal(await editor.move("continue"), "exception 8");
  assert.equal(await editor.end(), 1);
  assert.equal(editor.output.stdout, "FAILED tests/count.luau: counts 2\n1 passed, 1 failed\n");
});

const crashing = `local bag = { key = { name = "brass" } }
task.delay(0.2, function() bag.key = nil end)
wait(0.5)
local held = bag.key
print(held.name)
game.quit()
`;

test("a player's crash opens at its error, and a mended file goes on from there", async (context) => {
  const game = gameOf("crash", crashing);
  assert.throws(() => run(exported(game, "linux", "crash-game"), "--ticks", "600"));
  const input = join(process.env.XDG_DATA_HOME, "clew/crash/error.input");
  const editor = await Editor.open(context);
  assert.equal(await editor.begin({ game, input, headless: false }), "exception 5");
  assert.match(
    (await editor.exceptionInfoRequest({ threadId: 2 })).body.description,
    /index nil with 'name'\n'held' is nil/,
  );
  const info = (await editor.dataBreakpointInfoRequest({ name: "bag.key", frameId: editor.frames[0].id })).body;
  await editor.setDataBreakpointsRequest({ breakpoints: [{ dataId: info.dataId }] });
  assert.equal(await editor.move("reverseContinue"), "data breakpoint 2");
  assert.equal(await editor.move("continue"), "exception 5");

  const mended = `-- Mended.\n${crashing.replace("held.name", 'held and held.name or "nothing"')}`;
  assert.equal(await editor.stopAfter(() => writeFileSync(join(game, "main.luau"), mended)), "step 6");
  await editor.move("stepBack");
  assert.equal(await editor.move("stepBack"), "step 3");
  const { sourceReference } = editor.frames[0].source;
  assert.equal((await editor.sourceRequest({ sourceReference })).body.content, crashing);
  await editor.end();
  assert.equal(editor.output.stdout, "nothing\n");
});

test("it begins from a save, pauses, and says what is wrong with a launch", async (context) => {
  const game = gameOf("saved", "local n = 0\nwhile true do\n  n += 1\n  wait()\nend");
  run(clew, "run", game, "--headless", "--ticks", "50", "--save", join(game, "late.save"));
  const editor = await Editor.open(context);
  await assert.rejects(editor.launchRequest({ game, seed: "lucky" }), /`seed` must be a whole number/);
  await assert.rejects(editor.launchRequest({ game: gameOf("broken", "local = 1") }), /main\.luau:1:7/);
  await assert.rejects(editor.launchRequest({ game, input: "none.input" }), /none\.input/);
  await editor.begin({ game, load: "late.save" }, { "main.luau": [4] });
  assert.equal(await editor.value("n"), "51");
  await editor.breakAt([]);
  await editor.continueRequest({ threadId: 1 });
  await assert.rejects(editor.value("n"), /pause it first/);
  assert.equal(await editor.move("pause"), "pause 0");
  assert.equal(await editor.move("stepIn"), "step 3");
});

test("while it is stopped, the window shows that moment and takes keys", async (context) => {
  const script = `local box = things.new("rect", { x = 16, y = 16, w = 64, h = 64, color = "#ff0000" })
wait(0.2)
box.color = "#00ff00"
box.color = "#0000ff"
wait(99)`;
  const game = gameOf("shown", script, "width=32\nheight=32\ntitle=Shown while stopped");
  const editor = await Editor.open(context);
  await editor.begin({ game, headless: false }, { "main.luau": [4] });
  const folder = join(process.env.XDG_DATA_HOME, "clew/shown");
  const pixelsOf = (file) => {
    const png = readFileSync(file);
    return png.subarray(png.indexOf("IDAT"));
  };
  const expected = (color) => {
    const file = join(scratch, `${color}.png`);
    const plain = gameOf(color, script.split("\n")[0].replace("ff0000", color), "width=32\nheight=32");
    run(clew, "run", plain, "--headless", "--ticks", "2", "--screenshot", file);
    return pixelsOf(file);
  };
  const screenshot = async () => {
    rmSync(folder, { recursive: true, force: true });
    run("xdotool", "search", "--sync", "--onlyvisible", "--name", "Shown while", "windowfocus", "--sync", "key", "F12");
    return pixelsOf(await until(() => lastLine(run("sh", "-c", 'ls "$0"/screenshot-*.png || true', folder))));
  };
  assert.deepEqual(await screenshot(), expected("00ff00"));
  await editor.move("stepBack");
  assert.deepEqual(await screenshot(), expected("ff0000"));
});
