// Runs `clew check`, and reads what it prints: the format of `Diagnostic::text` in src/core/diagnostic.cpp.

const { execFile } = require("node:child_process");
const { existsSync } = require("node:fs");
const { dirname, join, resolve } = require("node:path");

/** @typedef {{ file: string, line: number, column: number }} Place From 0, in UTF-16 units, as VS Code counts. */
/** @typedef {Place & { message: string }} Note */
/** @typedef {Note & { isWarning: boolean, notes: Note[] }} Problem */

const manifest = "game.mwl";

/**
 * The folder of the game that a file or a folder is in.
 * @param {string} path
 * @returns {string | undefined}
 */
function gameOf(path) {
  if (existsSync(join(path, manifest))) return path;
  return dirname(path) === path ? undefined : gameOf(dirname(path));
}

/**
 * Splits "FILE:LINE:COLUMN: rest", where the numbers are optional. Gives nothing unless the file is there, since a
 * message may have colons too, and an engine module has no file.
 * @param {string} game
 * @param {string} text
 * @returns {Note | undefined}
 */
function locate(game, text) {
  const [, name, line, column, message] = /^(.+?)(?::(\d+)(?::(\d+))?[:,]?|:)(?: |$)(.*)/s.exec(text) ?? [];
  if (!name || !existsSync(resolve(game, name))) return undefined;
  return { file: resolve(game, name), line: Number(line ?? 1) - 1, column: Number(column ?? 1) - 1, message };
}

/**
 * @param {string} game
 * @param {string} report One problem: its message, any excerpt with a caret, and any notes.
 * @returns {Problem}
 */
function readProblem(game, report) {
  const [heading, ...rest] = report.split(/\n(?= {2})/);
  const excerpt = rest.find((line) => line.startsWith("    "))?.slice(4);
  const remarks = [];
  const notes = [];
  for (const line of rest.filter((line) => !line.startsWith("    "))) {
    const note = line.startsWith("  at ") && locate(game, line.slice(5));
    if (note) notes.push(note);
    else remarks.push(line.trim());
  }

  const own = locate(game, heading);
  if (own && excerpt) own.column = [...excerpt].slice(0, own.column).join("").length;
  const place = own ?? notes[0] ?? { file: join(game, manifest), line: 0, column: 0 };
  const said = own?.message ?? heading;
  const message = [said.replace(/^warning: /, ""), ...remarks].join("\n");
  return { ...place, message, isWarning: said.startsWith("warning: "), notes };
}

/**
 * Rejects if the command cannot be run, crashes, or is aborted.
 * @param {string} clew
 * @param {string} game
 * @param {AbortSignal} signal
 * @returns {Promise<Problem[]>}
 */
function check(clew, game, signal) {
  return new Promise((done, fail) => {
    execFile(clew, ["check", "."], { cwd: game, signal, maxBuffer: Infinity }, (error, _printed, complaints) => {
      if (error && error.code !== 1) return fail(error);
      const text = complaints.replaceAll("\r\n", "\n").trimEnd();
      // A script's own error may have several lines. Those after its first run on to the excerpt.
      const reports = text.match(/^.+(?:(?:\n(?!\S.*:\d+:\d+: |.*warning: )\S.*)+(?=\n {4}))?(?:\n {2}.*)*/gm) ?? [];
      done(reports.map((report) => readProblem(game, report)));
    });
  });
}

module.exports = { check, gameOf };
