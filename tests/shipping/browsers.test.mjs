// Plays a page from disk in Firefox and in WebKitGTK, each in a real window with real keys.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { exported, gameOf, lastLine, root, run, scratch, serve, until } from "./browser.mjs";

after(() => rmSync(scratch, { recursive: true, maxRetries: 5 }));

// Neither has a driver among Debian's packages that can open a file, so each page tells this server what it prints. It is
// also their proxy, so that what they ask of their makers goes no further.
let lines = [];
const port = await serve(async (request, response) => {
  if (request.url === "/said") lines.push(await text(request));
  response.end();
});
const printed = (pattern) =>
  until(
    () => lines.find((line) => pattern.test(line)),
    () => `${pattern} in ${lines.join("\n")}`,
  );

/** `then` is run with each line that is printed. */
function telling(file, then) {
  const script = `<script>for (const kind of ["log", "warn", "error"]) console[kind] = (line) =>
    fetch("http://127.0.0.1:${port}/said", { method: "POST", mode: "no-cors", body: line }).then(() => { ${then} })</script>`;
  writeFileSync(file, readFileSync(file, "utf8").replace("<script>", `${script}<script>`));
  return pathToFileURL(file).href;
}

const purse = telling(
  exported(
    gameOf(
      "purse",
      `things.new("rect", { x = 80, y = 50, w = 160, h = 100, color = "#20c060" })
      state.vars.steps = 0
      game.loaded:connect(function() print("loaded", state.vars.steps) end)
      input.began:connect(function(action)
        if action == "right" then state.vars.steps += 1 end
        if action == "up" then game.save(1) end
        if action == "down" then game.load(1) end
        print(action, state.vars.steps)
      end)
      print("slots", #game.slots)`,
      "width=160\nheight=100\nresume=no\ntitle=Purse",
    ),
    "web",
    "purse.html",
  ),
  `if (line.startsWith("left")) location.reload();
  const gl = document.querySelector("canvas").getContext("webgl2"), pixel = new Uint8Array(4);
  if (line.startsWith("right")) requestAnimationFrame(() => {
    // A still picture is drawn again only at a new size.
    document.querySelector("canvas").style.width = "99%";
    requestAnimationFrame(() => {
      gl.readPixels(gl.drawingBufferWidth / 2, gl.drawingBufferHeight / 2, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      console.log("pixel " + pixel);
    });
  })`,
);
const game = join(root, "examples/tides");
const input = join(game, "tests/demo.input");
const wanted = lastLine(run(join(root, "build/clew"), "run", game, "--headless", "--hash", "--input", input));
const flags = new URLSearchParams({ headless: "", hash: "", input: readFileSync(input, "utf8") });
const tides = `${telling(exported(game, "web", "tides.html"), `if (line.startsWith("tick")) location.href = "${purse}"`)}#${flags}`;
writeFileSync(join(scratch, "first.html"), `<script>location.href = ${JSON.stringify(tides)}</script>`);
const first = pathToFileURL(join(scratch, "first.html")).href;

const browsers = {
  Firefox(home) {
    const preferences = {
      "webgl.force-enabled": true,
      "browser.aboutwelcome.enabled": false,
      "browser.preonboarding.enabled": false,
      "browser.shell.checkDefaultBrowser": false,
      "datareporting.policy.dataSubmissionEnabled": false,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
      "network.trr.mode": 5,
      "network.proxy.type": 1,
      "network.proxy.http": "127.0.0.1",
      "network.proxy.http_port": port,
      "network.proxy.ssl": "127.0.0.1",
      "network.proxy.ssl_port": port,
      "network.proxy.allow_bypass": false,
      "network.proxy.failover_direct": false,
    };
    const lines = Object.entries(preferences).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`);
    writeFileSync(join(home, "user.js"), lines.join(""));
    return ["firefox-esr", "--no-remote", "--profile", home, first];
  },
  WebKitGTK: () => [run("sh", "-c", "ls /usr/lib/*/webkit2gtk-4.*/MiniBrowser | head -1").trim(), first],
};

for (const [name, commandFor] of Object.entries(browsers)) {
  test(`${name} gives the native hash, draws, and keeps a save through a reload`, async () => {
    const home = join(scratch, name);
    mkdirSync(home);
    const [program, ...words] = commandFor(home);
    lines = [];
    const browser = spawn(program, words, { stdio: "ignore", detached: true, env: { ...process.env, HOME: home } });
    const press = async (key, pattern) => {
      run("xdotool", "key", key);
      await printed(pattern);
    };
    try {
      assert.equal(await printed(/^tick \d+ hash/), wanted);
      await printed(/^slots\t0/);
      const find = () => run("sh", "-c", "xdotool search --onlyvisible --name Purse || true").trim();
      const window = lastLine(await until(find));
      run("xdotool", "windowfocus", "--sync", window, "mousemove", "--window", window, "300", "300", "click", "1");
      await printed(/^click/);
      await press("Right", /^right\t1/);
      assert.equal(await printed(/^pixel/), "pixel 32,192,96,255");
      await press("Up", /^Saved/);
      await press("Left", /^slots\t1/);
      await press("Down", /^loaded\t1/);
    } finally {
      process.kill(-browser.pid, "SIGKILL");
      await once(browser, "exit");
    }
  });
}
