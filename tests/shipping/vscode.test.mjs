// The VS Code extension: its grammar in VS Code's own tokenizer, its code against the real `clew`, and its package.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import Module, { createRequire } from "node:module";
import { dirname, join, relative } from "node:path";
import { test } from "node:test";
import { gameOf, root, run, scratch, until } from "./browser.mjs";

const clew = process.env.CLEW ?? join(root, "build/clew");
const extension = join(root, "editors/vscode");
const require = createRequire(join(root, "build/tools/"));
const read = (...path) => readFileSync(join(...path), "utf8");

const oniguruma = require("vscode-oniguruma");
await oniguruma.loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
const grammar = await new (require("vscode-textmate").Registry)({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => JSON.parse(read(extension, "mwl.tmLanguage.json")),
}).loadGrammar("source.mwl");

/** Each line's tokens that are not blank, with their innermost scope, and whether it ends inside anything. */
function tokenize(text) {
  let stack = null;
  return text.split("\n").map((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, stack);
    stack = ruleStack;
    const all = tokens.map((token) => [line.slice(token.startIndex, token.endIndex).trim(), token.scopes.at(-1)]);
    return { line, tokens: all.filter(([words]) => words), isOpen: stack.depth > 1 };
  });
}

test("the grammar tells MWL's parts apart", () => {
  for (const [text, words, scope] of [
    ["  [/unit_type]", "unit_type", "entity.name.tag"],
    ["#define BITE damage", "#define", "keyword.control.directive"],
    ["#define BITE damage", "damage", "variable.parameter"],
    ["#defined below", "#defined below", "comment.line.number-sign"],
    ["color=#ff8800", "#ff8800", "constant.numeric"],
    ["loop = no", "no", "constant.language"],
    ['text=A 6" nail # of [iron]', 'A 6" nail # of [iron]', "string.unquoted"],
    ['text=A 6" nail\nid=next', "id", "entity.other.attribute-name"],
    ['name=_ "Grey {kind}"', "_", "keyword.other.translatable"],
    ['name=_ "Grey {kind}"', "{kind}", "variable.other"],
    ['rows="a ""b""\n#..#\n"', "#..#", "string.quoted.double"],
    ['rows=""\n# c', "# c", "comment.line.number-sign"],
    ['{SAY "a } b"\n  speed=2}', "speed", "variable.parameter"],
  ]) {
    const tokens = tokenize(text).flatMap((line) => line.tokens);
    assert.equal(tokens.find(([found]) => found === words)?.[1], `${scope}.mwl`, text);
  }
});

test("the grammar colours the start of every line of the examples' MWL, and closes all that it opens", () => {
  const files = run("git", "-C", root, "ls-files", "examples/*.mwl", "share/*.mwl").trim().split("\n");
  assert.ok(files.length > 40);
  for (const file of files) {
    const lines = tokenize(read(root, file));
    lines.forEach(({ line, tokens }, at) => {
      if (!lines[at - 1]?.isOpen) assert.notEqual(tokens[0]?.[1], "source.mwl", `${file}: ${line}`);
    });
    assert.ok(!lines.at(-1).isOpen, file);
  }
});

/** Activates the extension in a mock of VS Code that has this folder open. */
function editorIn(folder, path = clew) {
  const record = (...names) =>
    function (...values) {
      names.forEach((name, at) => (this[name] = values[at]));
    };
  const uri = (fsPath) => ({ scheme: "file", fsPath });
  const editor = { folder: { uri: uri(folder) }, errors: [], window: {} };
  const keep =
    (name) =>
    (...given) =>
      (editor[name] = given.at(-1));
  editor.window.showErrorMessage = (message) => editor.errors.push(message);
  editor.open = (file) => editor.opened({ uri: uri(join(folder, file)) });
  editor.save = (file, text) => {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), text);
    return editor.saved({ uri: uri(join(folder, file)) });
  };
  const placeOf = ({ fsPath }, { line, column }) => `${relative(folder, fsPath)}:${line}:${column}`;
  const describe = ([file, [{ range, severity, message, relatedInformation }]]) => [
    `${placeOf(file, range)} ${severity} ${message}`,
    ...relatedInformation.map(({ location, message }) => `${placeOf(location.uri, location.range)} ${message}`),
  ];
  const vscode = {
    Uri: { file: uri },
    Range: record("line", "column"),
    Location: record("uri", "range"),
    Diagnostic: record("range", "message", "severity"),
    DiagnosticRelatedInformation: record("location", "message"),
    DiagnosticSeverity: { Error: "error", Warning: "warning" },
    DebugAdapterExecutable: record("command", "args", "options"),
    window: editor.window,
    languages: {
      createDiagnosticCollection: () => ({
        clear: () => (editor.problems = []),
        set: (entries) => editor.problems.push(...entries.map(describe)),
      }),
    },
    workspace: {
      workspaceFolders: [editor.folder],
      textDocuments: [],
      getWorkspaceFolder: () => editor.folder,
      getConfiguration: () => ({ get: () => path }),
      onDidOpenTextDocument: keep("opened"),
      onDidSaveTextDocument: keep("saved"),
      onDidChangeConfiguration: keep("configured"),
    },
    debug: {
      registerDebugConfigurationProvider: keep("provider"),
      registerDebugAdapterDescriptorFactory: keep("factory"),
    },
  };
  const load = Module._load;
  Module._load = (name, ...rest) => (name === "vscode" ? vscode : load(name, ...rest));
  delete require.cache[require.resolve(extension)];
  require(extension).activate({ subscriptions: [] });
  Module._load = load;
  return editor;
}

test("the problems of clew check show on opening and on saving, and go when they are fixed", async () => {
  const editor = editorIn(gameOf("my game", "\nthings.nwe()", "id=mine"));
  assert.deepEqual(await until(() => editor.problems), [
    ["main.luau:1:7 error 'things' has no 'nwe'; did you mean 'new'?"],
  ]);

  editor.save("old levels/a.luau", 'local t\nprint("😀", t.x)');
  await editor.save("main.luau", 'require("./old levels/a")');
  assert.deepEqual(editor.problems, [
    [
      "old levels/a.luau:1:14 error attempt to index nil with 'x'\n't' is nil",
      "old levels/a.luau:1:0 in the script",
      "main.luau:0:0 in the script",
    ],
  ]);

  await editor.save("main.luau", 'error("one: two\\nthree", 0)');
  assert.deepEqual(editor.problems, [["main.luau:0:0 error one: two\nthree", "main.luau:0:0 in the script"]]);

  editor.save("main.luau", "");
  await editor.save("a.mwl", "#define SOUND\n[sound]\n  id=a\n  bmp=1\n[/sound]\n#enddef\n{SOUND}");
  assert.match(editor.problems[0][0], /^a.mwl:3:2 error \[sound\] has no attribute 'bmp'/);
  assert.equal(editor.problems[0][1], "a.mwl:6:0 which uses {SOUND}");

  await editor.save("a.mwl", "");
  assert.deepEqual(editor.problems, []);

  writeFileSync(join(editor.folder.uri.fsPath, "b.png"), "not a picture");
  await editor.open("main.luau");
  assert.match(editor.problems.join(), /^b.png:0:0 warning this is not a PNG/);
  assert.deepEqual(editor.errors, []);
});

test("a wrong clew.path is reported once, and files outside a game are left alone", async () => {
  const editor = editorIn(gameOf("unchecked", ""), "bin/missing");
  await editor.open("main.luau");
  await editor.save("main.luau", "");
  assert.equal(editor.errors.length, 1);
  assert.match(editor.errors[0], /clew\.path.*unchecked\/bin\/missing/);

  const outside = editorIn(scratch, "bin/missing");
  await outside.save("loose.luau", "things.nwe()");
  assert.deepEqual([outside.problems, outside.errors], [undefined, []]);
});

test("F5 with no launch.json plays the game that is open, through clew debug", () => {
  const game = gameOf("played", "");
  const launched = (editor, given = {}) => editor.provider.resolveDebugConfiguration(editor.folder, given);
  assert.deepEqual(launched(editorIn(game)), { type: "clew", request: "launch", name: "Play", game });

  const editor = editorIn(scratch);
  for (const [file, played] of [
    [join(game, "tests/a.luau"), game],
    [join(scratch, "saw.luau"), join(scratch, "saw.luau")],
  ]) {
    editor.window.activeTextEditor = { document: { uri: { scheme: "file", fsPath: file } } };
    assert.equal(launched(editor).game, played);
  }
  assert.deepEqual(launched(editor, { type: "clew", game: "other" }), { type: "clew", game: "other" });
  const adapter = editor.factory.createDebugAdapterDescriptor({ workspaceFolder: editor.folder });
  assert.deepEqual({ ...adapter }, { command: clew, args: ["debug"], options: { cwd: scratch } });
});

test("the .vsix has Clew's version, and every file that the extension needs", () => {
  run(join(root, "editors/vsix"));
  const unpacked = join(scratch, "vsix/extension");
  run("unzip", "-q", join(root, "build/clew.vsix"), "-d", dirname(unpacked));
  const { version, main, contributes } = JSON.parse(read(unpacked, "package.json"));
  assert.equal(version, /\d[\d.]*/.exec(run(clew, "--version"))[0]);
  for (const file of [main, "problems.js", contributes.grammars[0].path, contributes.languages[0].configuration])
    assert.equal(read(unpacked, file), read(extension, file));
  assert.equal(read(unpacked, "LICENSE.txt"), read(root, "LICENSE"));

  const { required, properties } = contributes.debuggers[0].configurationAttributes.launch;
  assert.deepEqual(
    [required, Object.keys(properties)],
    [["game"], ["game", "headless", "seed", "input", "load", "test"]],
  );
});
