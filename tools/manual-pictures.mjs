#!/usr/bin/env node
// Redraws the pictures that the manual's samples make: tools/manual-pictures.mjs [CLEW]
//
// It writes a page's files and runs its commands, as tests/manual_test.cpp does, up to the one that takes the
// screenshot which is named after the page.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const clew = resolve(process.argv[2] ?? join(root, "build/clew"));
const env = { ...process.env, PATH: `${dirname(clew)}:${process.env.PATH}` };
const blocks = /^<!-- \$ (?<hidden>.*) -->$|^```(?:sh|\w+ >(?<file>\S+))\n(?<text>[^]*?)^```$/gm;

for (const page of readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"))) {
  const picture = page.replace(/md$/, "png");
  const source = readFileSync(join(root, "docs", page), "utf8");
  const end = source.indexOf(`--screenshot ${picture} -->`);
  if (end < 0) continue;
  const cwd = mkdtempSync(join(tmpdir(), "clew-"));
  for (const block of source.slice(0, source.indexOf("\n", end)).matchAll(blocks)) {
    const { hidden, file, text } = block.groups ?? {};
    if (file) writeFileSync(join(cwd, file), text);
    else execFileSync("sh", ["-ec", hidden ?? text], { cwd, env });
  }
  copyFileSync(join(cwd, picture), join(root, "docs/pictures", picture));
  rmSync(cwd, { recursive: true });
}
