// Games played by ear and keyboard: in a page, and as a program that talks to a real Speech Dispatcher.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { exported, inTabOf, launch, root, run, scratch, until } from "./browser.mjs";

const browser = await launch();
after(() => browser.close().then(() => rmSync(scratch, { recursive: true })));

const probes = {
  // A listener knows from the silence that it is their turn. A test needs a word, which comes after all the others.
  adventure: `
Scope.new({ independent = true }):spawn(function()
    local idle = 0
    time.ticked:connect(function()
        idle = if task.busy or not settings.selfVoicing then 0 else idle + 1
        if idle == 5 then
            ui.announce("Ready")
        end
    end)
end)`,
  novel: "settings.textSpeed = 0",
};

function templateOf(name) {
  const folder = join(scratch, name);
  cpSync(join(root, "share/templates", name), folder, { recursive: true });
  appendFileSync(join(folder, "main.luau"), `${probes[name]}\nprint("begun")`);
  return folder;
}

/** `ear` can `press` a key, and gives what has been `spoken`. */
function listenerAt(ear) {
  const press = async (key, ...expected) => {
    const before = (await ear.spoken()).length;
    await ear.press(key);
    let heard = [];
    await until(
      async () => {
        heard = (await ear.spoken()).slice(before);
        return heard.length > 0 && expected.every((line) => heard.includes(line));
      },
      () => `${expected.join(" and ")} after ${key}, but ${heard.join(" / ")}`,
    );
    return heard;
  };
  const seek = async (words) => {
    for (let stops = 0; stops < 8; stops++) {
      if ((await press("ArrowRight")).includes(words)) return;
    }
    assert.fail(`nothing is called "${words}" in ${(await ear.spoken()).join(" / ")}`);
  };
  return { press, seek };
}

const plays = {
  async adventure({ press, seek }) {
    await press("F4", "Reading aloud. F4 stops it.", "the porch", "Ready");
    await seek("Go to the garden");
    await press("Enter", "the garden", "Ready");
    await seek("Look bush");
    await press("v", "Use bush");
    await press("Enter", "A bone!", "Ready");
    await seek("Use bone");
    await press("Enter", "In hand: bone");
    await seek("Use bone on Biscuit");
    await press("Enter", "Biscuit", "Wuff!", "There it is.", "Ready");
    await seek("Go to the porch");
    await press("Enter", "the porch", "Ready");
    await seek("Use key");
    await press("Enter", "In hand: key");
    await seek("Use key on door");
    await press("Enter", "Home at last, Ada resolves to get a spare.");
  },
  async novel({ press }) {
    await press("F4", "Reading aloud. F4 stops it.", "New game, 1 of 5");
    await press("Enter", "Somebody is waiting at the end of the pier.");
    await press("Enter", "Nell", "You came! What shall I call you?");
    await press("Enter", "Sam");
    await press("Enter", "The boat leaves now, Sam. Are you coming?", "Step aboard, 1 of 2");
    await press("ArrowDown", "Stay on the pier, 2 of 2");
    await press("Enter", "Another time, then.");
    await press("Enter", "The boat grows small.");
    await press("Enter", "Left behind", "Endings found: 1 of 2");
  },
};

/** Starts a server whose one voice writes to a file. */
async function startDispatcher(t) {
  const folder = mkdtempSync(join(scratch, "speech-"));
  const [voice, spoken, socket] = ["voice.conf", "spoken", "socket"].map((name) => join(folder, name));
  writeFileSync(spoken, "");
  writeFileSync(join(folder, ".libao"), "default_driver=null\n");
  writeFileSync(
    join(folder, "speechd.conf"),
    `AudioOutputMethod "libao"\nAddModule "file" "sd_generic" "${voice}"\nDefaultModule "file"\n`,
  );
  writeFileSync(
    voice,
    String.raw`GenericExecuteSynth "printf '%s\\n' \'$DATA\' >> ${spoken}"
GenericDelimiters "|"
GenericLanguage "en" "en" "utf-8"
AddVoice "en" "MALE1" "plain"
`,
  );
  const server = spawn(
    "speech-dispatcher",
    ["-s", "-t", "0", "-C", folder, "-L", folder, "-P", join(folder, "pid"), "-c", "unix_socket", "-S", socket],
    { env: { ...process.env, HOME: folder, XDG_RUNTIME_DIR: folder }, stdio: "ignore" },
  );
  t.after(() => server.kill());
  await until(() => existsSync(socket));
  return { folder, socket, spoken: () => readFileSync(spoken, "utf8").split("\n").slice(0, -1) };
}

for (const [name, play] of Object.entries(plays)) {
  const game = templateOf(name);

  test(`the ${name} is won by ear in a page, whose voice and live region agree`, () =>
    inTabOf(browser, async (seen, page) => {
      await page.addInitScript(() => {
        window.uttered = [];
        speechSynthesis.speak = (utterance) => window.uttered.push(utterance.text);
      });
      await seen.open(exported(game, "web", `${name}.html`));
      await seen.play(10);
      const spoken = () => page.evaluate(() => window.uttered);
      await play(listenerAt({ press: (key) => page.keyboard.press(key), spoken }));
      const region = await page.locator("#spoken p").allTextContents();
      assert.deepEqual(region.slice(-5), (await spoken()).slice(-5));
    }));

  test(`the ${name} is won by ear through Speech Dispatcher`, async (t) => {
    const { folder, socket, spoken } = await startDispatcher(t);
    const program = spawn(exported(game, "linux", `${name}-program`), [], {
      env: { ...process.env, SPEECHD_ADDRESS: `unix_socket:${socket}`, XDG_DATA_HOME: folder },
      stdio: ["ignore", "pipe", "ignore"],
    });
    t.after(() => program.kill("SIGKILL"));
    await once(program.stdout, "data");
    const find = () => run("sh", "-c", `xdotool search --onlyvisible --pid ${program.pid} || true`).trim();
    run("xdotool", "windowfocus", "--sync", await until(find), "mousemove", "0", "0");
    const press = (key) => run("xdotool", "key", key.replace("Arrow", "").replace("Enter", "Return"));
    await play(listenerAt({ press, spoken }));
  });
}
