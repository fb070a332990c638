// Writes mdBook's source for the site: book.mjs CLEW FOLDER. The README's table of pages gives the sidebar.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, join, relative } from "node:path";

const [clew, book] = process.argv.slice(2);
const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "docs", "examples"];
const files = execFileSync("git", listing, { encoding: "utf8" }).split("\0").filter(existsSync);

/** @type {Record<string, string>} The nearest language that mdBook can highlight. */
const highlighted = { luau: "lua", mwl: "ini", sh: "bash", glsl: "c", cpp: "cpp", h: "cpp" };

/** @param {string} file */
const read = (file) => readFileSync(file, "utf8");

/**
 * @param {string} file
 * @param {string} text
 */
function write(file, text) {
  mkdirSync(dirname(join(book, file)), { recursive: true });
  writeFileSync(join(book, file), text);
}

/**
 * Where a link in `page` leads on the site, in which each example is one page.
 * @param {string} page
 * @param {string} link
 */
function siteLink(page, link) {
  const [path, anchor] = link.split(/(?=#)/);
  const target = join(dirname(page), path);
  const [top, example, ...inside] = target.split("/");
  let moved = target.replace(/README\.md$/, "index.md").replace(/^LICENSE$/, "LICENSE.md");
  if (top === "examples") moved = `examples/${example}.md${inside.length > 0 ? `#${inside.join("/")}` : ""}`;
  return moved === target ? link : relative(dirname(page), moved) + (anchor ?? "");
}

/**
 * Copies a page, less what is there for tests/manual_test.cpp.
 * @param {string} page
 */
function copyPage(page) {
  const parts = /^```(\w*)(?: >+(\S+))?\n([^]*?)^```$|^<!-- \$ .*\n|\]\((?!https:|#)([^)]+)\)/gm;
  const text = read(page).replace(parts, (_whole, language, file, code, link) => {
    if (link) return `](${siteLink(page, link)})`;
    if (code === undefined) return "";
    return `${file ? `<div class="file">${file}</div>\n\n` : ""}\`\`\`${highlighted[language] ?? "text"}\n${code}\`\`\``;
  });
  // The search splits words only at spaces, so it would not find "walkTo" in "thing:walkTo(goal)".
  write(page, text.replace(/^\| `[\w.]*[.:](\w+)[^`]*`/gm, "$& <span hidden>$1</span>"));
}

/**
 * Exports a game, and gives a link that plays it.
 * @param {string} game A folder or a script.
 */
function playable(game) {
  const name = basename(game, ".luau");
  execFileSync(clew, ["export", game, "--to", "web", "-o", join(book, `play/${name}.html`)]);
  return `[![A screenshot](../docs/pictures/${name}.png)<br>**▶ Play**](../play/${name}.html)\n\n`;
}

/** @param {string} file */
function sourceOf(file) {
  const name = file.split("/").slice(2).join("/");
  const code = `\`\`\`\`${highlighted[extname(file).slice(1)] ?? "text"}\n${read(file)}\`\`\`\``;
  return `<details><summary>${name}</summary><span id="${name}"></span>\n\n${code}\n\n</details>\n\n`;
}

/**
 * Writes an example's page, and gives its line of the sidebar.
 * @param {string} folder
 */
function writeExample(folder) {
  const sources = files.filter(
    (file) => file.startsWith(`${folder}/`) && /\.(luau|mwl|yarn|frag|cpp|h)$|CMake/.test(file),
  );
  let title = folder === "examples/cpp" ? "C++" : "Lessons";
  let text = "";
  if (existsSync(join(folder, "game.mwl"))) {
    title = /^\s*title=(?:_ )?"?(.*?)"?$/m.exec(read(join(folder, "game.mwl")))?.[1] ?? basename(folder);
    text = `${playable(folder)}## Source\n\nThis is \`${folder}\`.\n\n${sources.map(sourceOf).join("")}`;
  } else {
    for (const file of sources) {
      if (file.endsWith(".luau")) text += `## ${basename(file, ".luau")}\n\n${playable(file)}`;
      text += sourceOf(file);
    }
  }
  write(`${folder}.md`, `# ${title}\n\n${text}`);
  return `- [${title}](${folder}.md)\n`;
}

/**
 * The sidebar's lines for a page of the manual, and under it those that the README leaves for it to list.
 * @param {string} title
 * @param {string} page
 */
function chapter(title, page) {
  const folder = page.replace(/(\/README|\/index)?\.md$/, "/");
  const inner = files.filter((file) => file.startsWith(folder) && file.endsWith(".md") && file !== page);
  const mention = (/** @type {string} */ file) => read(page).indexOf(basename(file)) >>> 0;
  inner.sort((a, b) => mention(a) - mention(b));
  const lines = inner.map((file) => `  - [${/^# (.*)/m.exec(read(file))?.[1]}](${file})\n`);
  return `- [${title}](${page})\n${lines.join("")}`;
}

cpSync("docs", join(book, "docs"), { recursive: true });
const pages = files.filter((file) => file.startsWith("docs/") && file.endsWith(".md"));
["README.md", "CHANGELOG.md", ...pages].forEach(copyPage);
write("LICENSE.md", `# Licence\n\n${read("LICENSE")}`);

let summary = "[Clew](README.md)\n";
const table = read("README.md").split("\n## Manual\n")[1];
for (const [, topic, links] of table.matchAll(/^\| (.+?) \| (\[.*) \|$/gm)) {
  summary += `\n# ${topic}\n\n`;
  for (const [, title, page] of links.matchAll(/\[(.+?)\]\(([^)]+)\)/g)) {
    if (page.endsWith(".md")) summary += chapter(title, page);
  }
}
const examples = new Set(files.flatMap((file) => /^examples\/[^/]+(?=\/)/.exec(file) ?? []));
summary += `\n# Examples\n\n${[...examples].map(writeExample).join("")}\n---\n\n[Licence](LICENSE.md)\n`;
write("SUMMARY.md", summary);
