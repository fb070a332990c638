// Runs an exported page: decodes the player and the game as they arrive, and is the player's way to the browser.

"use strict";

window.clew = (() => {
  const element = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
  const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
  const progress = /** @type {HTMLProgressElement} */ (element("progress"));
  const flags = new URLSearchParams(location.hash.slice(1));
  const decoder = new TextDecoder();

  /**
   * `data` has the first three, in order. `packed` holds the next three: the fonts with which the pack begins, and the
   * player. For `room`, see page.cpp. In a zip, `parts` lie between those fonts and the rest of the pack, and the game
   * cannot start without the `first` few. The others are kept up to `budget` bytes.
   * @type {Sizes}
   */
  let sizes = { unpacker: 0, packed: 0, pack: 0, fonts: 0, script: 0, code: 0, room: 0, first: 0 };
  /** @type {Hosted | undefined} */
  let hosted;
  let id = "";
  let data = new Uint8Array();
  let fonts = new Uint8Array();
  /** @type {Promise<Unpacker> | undefined} */
  let unpacking;
  let filled = 0;
  /** @type {WebPlayer | undefined} */
  let player;
  /** @type {GameStorage | undefined} */
  let storage;
  /** What the page and the player hand each other during one call. @type {(string | Uint8Array | undefined)[]} */
  let handed = [];

  /** Once the game has begun, there is a way back into it. */
  function show(/** @type {string} */ text) {
    element("#cover").hidden = false;
    element("#note").textContent = text;
    progress.hidden = true;
    element("#reload").hidden = !player;
    element("#reload").onclick = () => location.reload();
    element("#reload").focus();
  }

  /** Of the parts that the game is waiting for; nothing once they are here. */
  function showLoading(/** @type {number | undefined} */ share, /** @type {string} */ problem) {
    const bar = element("#loading");
    bar.hidden = share === undefined;
    /** @type {HTMLProgressElement} */ (element("#loading progress")).value = share ?? 0;
    const advice = location.protocol === "file:" ? "This page must be served from a web site." : "";
    element("#loading p").textContent = problem && `${advice || translated("Waiting for the network.")}\n${problem}`;
  }

  function fail(/** @type {string} */ text) {
    console.error(text);
    show(text);
  }

  /** One of the engine's sentences, in the language that the game is showing. */
  function translated(/** @type {string} */ english) {
    if (!player) return english;
    handed = [english];
    player._clewTranslate();
    return decoder.decode(/** @type {Uint8Array} */ (handed.pop()));
  }

  /** It lasts through a reload, where the browser allows that. */
  function nameOfTab() {
    const fresh = Math.random().toString(16).slice(2, 10);
    try {
      return (sessionStorage.clewTab ??= fresh);
    } catch {
      return fresh;
    }
  }

  /** Shows a button for a moment, which otherwise shows only under the pointer. */
  function hint(/** @type {HTMLElement} */ button, seconds = 3) {
    button.classList.add("hinted");
    setTimeout(() => button.classList.remove("hinted"), seconds * 1000);
  }

  /** @type {Host} */
  const host = {
    // The plus signs of base64 are read as spaces.
    flag: (name) => (name === "load" ? flags.get(name)?.replaceAll(" ", "+") : flags.get(name)),
    packSize: () => String(sizes.fonts + (hosted?.size ?? 0) + sizes.pack),
    hasParts: () => (hosted?.size ? "" : null),
    fetch(range) {
      const [offset, size] = range.split(" ").map(Number);
      return hosted?.fetch(offset - sizes.fonts, size) ? "" : null;
    },
    pack(range) {
      const [offset, size] = range.split(" ").map(Number);
      if (offset < sizes.fonts) return fonts.subarray(offset, offset + size);
      const past = offset - sizes.fonts - (hosted?.size ?? 0);
      if (past < 0) return hosted?.read(offset - sizes.fonts, size);
      return data.subarray(sizes.unpacker + sizes.packed + past).subarray(0, size);
    },
    read: (key) => storage?.read(key),
    write: (key, bytes) => storage?.write(key, bytes),
    erase: (key) => void storage?.erase(key),
    list: () => storage?.keys().join("\n"),
    revision: () => String(storage?.revision()),
    problem: () => storage?.takeProblem() || null,
    tab: nameOfTab,
    resumed: () => hint(element("#saves"), 6),
    take: () => handed.shift(),
    give: (_, bytes) => void handed.push(bytes),
    copy(text) {
      // Over plain http there is no clipboard.
      Promise.resolve()
        .then(() => navigator.clipboard.writeText(text))
        .catch(() => prompt(translated("Copy this:"), text));
    },
    paste: () => prompt(translated("Paste here:")),
    offer(name, bytes) {
      if (name === "error.log") console.error(decoder.decode(bytes));
      const files = element("#files");
      const link =
        [...files.querySelectorAll("a")].find((each) => each.download === name) ?? document.createElement("a");
      link.textContent = link.download = name;
      link.href = URL.createObjectURL(new Blob([/** @type {BlobPart} */ (bytes)]));
      files.append(link);
      return `${name}, at the foot of the page`;
    },
    fullscreen(on) {
      if (Boolean(on) === Boolean(document.fullscreenElement)) return;
      const change = on ? document.documentElement.requestFullscreen?.() : document.exitFullscreen();
      change?.catch(() => player?._clewSetFullscreen(false));
    },
    buttons: (on) => void document.body.classList.toggle("buttons", Boolean(on)),
    show,
    failed: fail,
    ended() {
      element("#reload").textContent = translated("Start again");
      show(translated("The game has ended."));
    },
  };

  async function makeUnpacker() {
    const stream = new Blob([data.subarray(0, sizes.unpacker)]).stream().pipeThrough(new DecompressionStream("gzip"));
    const { instance } = await WebAssembly.instantiate(await new Response(stream).arrayBuffer());
    return /** @type {Unpacker} */ (instance.exports);
  }

  function unpackPlayer(/** @type {Unpacker} */ unpacker) {
    const size = sizes.fonts + sizes.script + sizes.code;
    const [from, to, joined] = [sizes.packed, size, sizes.room].map((each) => unpacker.malloc(each));
    const memory = new Uint8Array(unpacker.memory.buffer);
    memory.set(data.subarray(sizes.unpacker, sizes.unpacker + sizes.packed), from);
    if (unpacker.ZSTD_decompress(to, size, from, sizes.packed) !== size) throw new Error("this file is damaged");
    const script = to + sizes.fonts;
    const code = script + sizes.script;
    fonts = memory.slice(to, script);
    const [start, length] = sizes.room ? [joined, unpacker.joinStreams(code, joined)] : [code, sizes.code];
    return [memory.slice(script, code), memory.slice(start, start + length)];
  }

  function offerSaves(/** @type {WebPlayer} */ game, /** @type {Devices} */ devices) {
    const panel = /** @type {HTMLDialogElement} */ (element("dialog"));
    const chooser = /** @type {HTMLInputElement} */ (element("#chooser"));
    const choice = (/** @type {string} */ selector, /** @type {() => void} */ act) =>
      element(selector).addEventListener("click", () => {
        panel.close();
        act();
      });
    element("#saves").hidden = false;
    element("#saves").onclick = () => {
      for (const button of panel.querySelectorAll("button"))
        button.textContent = translated((button.dataset.english ??= button.textContent ?? ""));
      panel.showModal();
    };
    panel.onclose = devices.focus;
    choice("#download", () => {
      handed = [];
      game._clewBackUp();
      if (handed.length === 0) return;
      const link = document.createElement("a");
      link.download = `${id}.saves`;
      link.href = URL.createObjectURL(new Blob([/** @type {BlobPart} */ (handed.pop())]));
      link.click();
    });
    choice("#load", () => chooser.click());
    choice("#again", () => game._clewStartAgain());
    choice("#back", () => {});
    chooser.onchange = async () => {
      const file = chooser.files?.[0];
      if (!file) return;
      handed = [new Uint8Array(await file.arrayBuffer())];
      chooser.value = "";
      game._clewRestore();
    };
  }

  function listen(/** @type {WebPlayer} */ game) {
    const setHidden = (/** @type {boolean} */ hidden) => {
      game._clewSetHidden(hidden);
      if (hidden) storage?.writeJournal();
    };
    document.addEventListener("visibilitychange", () => setHidden(document.hidden));
    addEventListener("pagehide", () => setHidden(true));
    let patience = 0;
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      game._clewSetContext(false);
      patience = setTimeout(() => {
        element("#reload").textContent = translated("Back to the game");
        show(translated("The browser has taken the game's graphics away."));
      }, 3000);
    });
    canvas.addEventListener("webglcontextrestored", () => {
      clearTimeout(patience);
      if (game._clewPlayTicks() < 0) return;
      element("#cover").hidden = true;
      game._clewSetContext(true);
      canvas.focus();
    });
    addEventListener("pointerdown", (event) => document.body.classList.toggle("touch", event.pointerType === "touch"));
    document.body.classList.toggle("touch", matchMedia("(hover: none)").matches);

    const full = element("#full");
    full.hidden = !document.fullscreenEnabled;
    full.onclick = () => {
      host.fullscreen(document.fullscreenElement ? "" : "on", data);
      canvas.focus();
    };
    hint(full);
    document.addEventListener("fullscreenchange", () => game._clewSetFullscreen(Boolean(document.fullscreenElement)));
  }

  const hasWindow = !flags.has("headless") && !flags.has("licenses");
  const isNewEnough = Boolean(window.DecompressionStream && window.WebAssembly);

  async function run() {
    if (filled < data.length) return fail("This file is cut short. Try downloading it again.");
    if (!unpacking) return fail("This browser is too old for this game.");
    const [script, wasmBinary] = unpackPlayer(await unpacking);
    unpacking = undefined;
    document.head.appendChild(document.createElement("script")).textContent = decoder.decode(script);
    const starting = createClew({ canvas, host, wasmBinary, print: console.log, printErr: console.warn });
    // While the browser compiles the player.
    const connecting = hasWindow ? window.connectStorage(id) : undefined;
    hosted = sizes.parts && window.openHosted(sizes.parts, showLoading, sizes.budget ?? 0);
    await hosted?.loadFirst(sizes.first);
    await new Promise((done) => setTimeout(done));
    if (hasWindow && !document.createElement("canvas").getContext("webgl2"))
      return fail("This game needs WebGL 2, which this browser does not have or has turned off.");
    element("#cover").hidden = true;
    const game = await starting;
    /** @type {Merge} */
    const merge = (key, base, ours, theirs) => {
      handed = [key, base, ours, theirs];
      game._clewMerge();
      return /** @type {Uint8Array} */ (handed.pop());
    };
    if (!hasWindow) return game._main(0, 0);
    storage = await window.openStorage(id, await connecting, merge);
    const devices = window.openDevices(game, canvas, (text) => (handed = [text]));
    Object.assign(host, devices.host);
    offerSaves(game, devices);
    game._main(0, 0);
    player = game;
    listen(game);
    canvas.focus();
    const frame = () => {
      // Only what goes wrong here is the game's, and not an error in an extension's script or the site's.
      try {
        devices.beforeFrame();
        if (game._clewFrame()) requestAnimationFrame(frame);
      } catch (error) {
        fail(`The game cannot go on: ${error}`);
      }
    };
    frame();
    performance.mark("first frame");
    devices.openSound();
    hosted?.keepForOffline();
  }

  addEventListener("load", () => run().catch((error) => fail(`The game cannot start: ${error}`)));

  return {
    expect(/** @type {string} */ game, /** @type {Sizes} */ parts) {
      id = game;
      sizes = parts;
      data = new Uint8Array(parts.unpacker + parts.packed + parts.pack);
    },
    /** A character stands for 7 bits or 14; see page.cpp. */
    add(/** @type {string} */ text) {
      const unfit = [0, 0, 0, 10, 13, 34, 60, 92];
      const bytes = data;
      let end = filled;
      for (let at = 0, bits = 0, count = 0; at < text.length; at++) {
        const code = text.charCodeAt(at);
        bits |= (code < 128 ? code : unfit[code >> 7] | ((code & 127) << 7)) << count;
        for (count += code < 128 ? 7 : 14; count >= 8; count -= 8, bits >>= 8) bytes[end++] = bits;
      }
      filled = end;
      // The first piece has it, and it compiles while the others arrive.
      if (isNewEnough) unpacking ??= makeUnpacker();
      progress.value = filled / data.length;
    },
    /** The ticks that have been played, which a save carries; -1 if the game is not running. */
    playTicks: () => player?._clewPlayTicks() ?? -1,
    /** Where the picture and each on-screen control are, a line for each. */
    controls() {
      handed = [];
      player?._clewListControls();
      return decoder.decode(/** @type {Uint8Array} */ (handed.pop()));
    },
  };
})();
