// Connects VS Code to the `clew` command: `clew debug` for the debugger, and `clew check` for the Problems panel.

const { basename, resolve } = require("node:path");
const vscode = require("vscode");
const { check, gameOf } = require("./problems.js");

/** @param {vscode.WorkspaceFolder | undefined} folder */
function clewFor(folder) {
  const path = vscode.workspace.getConfiguration("clew", folder).get("path", "clew");
  return folder && basename(path) !== path ? resolve(folder.uri.fsPath, path) : path;
}

/** @param {import("./problems.js").Place} place */
function rangeOf({ line, column }) {
  // VS Code widens an empty range to the word that is there.
  return new vscode.Range(line, column, line, column);
}

/** @param {import("./problems.js").Problem} problem */
function diagnosticOf(problem) {
  const severity = problem.isWarning ? vscode.DiagnosticSeverity.Warning : vscode.DiagnosticSeverity.Error;
  const diagnostic = new vscode.Diagnostic(rangeOf(problem), problem.message, severity);
  diagnostic.source = "clew";
  diagnostic.relatedInformation = problem.notes.map((note) => {
    const location = new vscode.Location(vscode.Uri.file(note.file), rangeOf(note));
    return new vscode.DiagnosticRelatedInformation(location, note.message);
  });
  return diagnostic;
}

/** Keeps each game's problems in the Problems panel. */
class Checker {
  /** @type {Map<string, { shown: vscode.DiagnosticCollection, running: AbortController }>} */
  #games = new Map();
  #lastFailure = "";

  /**
   * Checks the game that this is in, if any, in place of a check that is still running.
   * @param {vscode.Uri} uri
   */
  async update(uri) {
    const game = uri.scheme === "file" && gameOf(uri.fsPath);
    if (!game) return;
    const earlier = this.#games.get(game);
    earlier?.running.abort();
    const shown = earlier?.shown ?? vscode.languages.createDiagnosticCollection();
    const running = new AbortController();
    this.#games.set(game, { shown, running });

    try {
      const problems = await check(clewFor(vscode.workspace.getWorkspaceFolder(uri)), game, running.signal);
      if (running.signal.aborted) return;
      shown.clear();
      shown.set(problems.map((problem) => [vscode.Uri.file(problem.file), [diagnosticOf(problem)]]));
      this.#lastFailure = "";
    } catch (error) {
      if (running.signal.aborted) return;
      shown.clear();
      const failure = `Could not run clew check. Is the setting clew.path right? ${error}`;
      if (failure !== this.#lastFailure) vscode.window.showErrorMessage(failure);
      this.#lastFailure = failure;
    }
  }

  /** Checks the games that are open, as folders or by any of their files. */
  async updateAll() {
    const open = [...(vscode.workspace.workspaceFolders ?? []), ...vscode.workspace.textDocuments];
    const games = new Set(open.map(({ uri }) => uri.scheme === "file" && gameOf(uri.fsPath)));
    await Promise.all([...games].map((game) => game && this.update(vscode.Uri.file(game))));
  }

  dispose() {
    for (const { shown, running } of this.#games.values()) {
      running.abort();
      shown.dispose();
    }
  }
}

/**
 * What F5 plays with no launch.json: the open file's game, or the folder's, or else the open file by itself.
 * @param {vscode.WorkspaceFolder | undefined} folder
 */
function defaultGame(folder) {
  const open = vscode.window.activeTextEditor?.document.uri;
  const file = open?.scheme === "file" ? open.fsPath : undefined;
  return (file && gameOf(file)) ?? (folder && gameOf(folder.uri.fsPath)) ?? file ?? folder?.uri.fsPath;
}

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  const checker = new Checker();
  context.subscriptions.push(
    checker,
    vscode.workspace.onDidOpenTextDocument((document) => checker.update(document.uri)),
    vscode.workspace.onDidSaveTextDocument((document) => checker.update(document.uri)),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("clew") && checker.updateAll()),
    vscode.debug.registerDebugConfigurationProvider("clew", {
      resolveDebugConfiguration: (folder, given) =>
        given.type ? given : { ...given, type: "clew", request: "launch", name: "Play", game: defaultGame(folder) },
    }),
    vscode.debug.registerDebugAdapterDescriptorFactory("clew", {
      createDebugAdapterDescriptor: ({ workspaceFolder: folder }) =>
        new vscode.DebugAdapterExecutable(clewFor(folder), ["debug"], { cwd: folder?.uri.fsPath }),
    }),
  );
  checker.updateAll();
}

module.exports = { activate };
