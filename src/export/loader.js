// Runs an exported page: decodes the player and the game as they arrive, and is the player's way to the browser.

"use strict";

window.clew = (() => {
  const element = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
  const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
  const progress = /** @type {HTMLProgressElement} */ (element("progress"));
  const flags = new URLSearchParams(location.hash.slice(1));
  const decoder = new TextDecoder();

  /** `data` has the first three, in order. The player is `packed`: its script, and then its WebAssembly. */
  let sizes = { unpacker: 0, packed: 0, pack: 0, script: 0, wasm: 0 };
  let data = new Uint8Array();
  let filled = 0;
  /** @type {WebPlayer | undefined} */
  let player;

  function show(/** @type {string} */ text) {
    element("#cover").hidden = false;
    element("#note").textContent = text;
    progress.hidden = true;
  }

  function fail(/** @type {string} */ text) {
    console.error(text);
    show(text);
  }

  /** With storage turned off, a game has no saves and cannot make any. */
  function stored() {
    try {
      return localStorage;
    } catch {
      return undefined;
    }
  }

  /** @type {Host} */
  const host = {
    // The plus signs of base64 are read as spaces.
    flag: (name) => (name === "load" ? flags.get(name)?.replaceAll(" ", "+") : flags.get(name)),
    packSize: () => String(sizes.pack),
    pack(range) {
      const [offset, size] = range.split(" ").map(Number);
      return data.subarray(sizes.unpacker + sizes.packed + offset).subarray(0, size);
    },
    read: (key) => stored()?.getItem(key),
    write(key, bytes) {
      if (!stored()) throw new Error("this browser lets the page store nothing");
      try {
        localStorage.setItem(key, decoder.decode(bytes));
      } catch {
        throw new Error("the browser's storage is full or turned off");
      }
    },
    erase: (key) => stored()?.removeItem(key),
    list: (prefix) =>
      Object.keys(stored() ?? {})
        .filter((key) => key.startsWith(prefix))
        .map((key) => key.slice(prefix.length))
        .join("\n"),
    copy(text) {
      // Over plain http there is no clipboard.
      Promise.resolve()
        .then(() => navigator.clipboard.writeText(text))
        .catch(() => prompt("Copy this:", text));
    },
    paste: () => prompt("Paste here:"),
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
    show,
    failed: fail,
    ended: () => show("The game has ended. Reload the page to play again."),
  };

  async function unpackPlayer() {
    const stream = new Blob([data.subarray(0, sizes.unpacker)]).stream().pipeThrough(new DecompressionStream("gzip"));
    const { instance } = await WebAssembly.instantiate(await new Response(stream).arrayBuffer());
    const zstd = /** @type {Unpacker} */ (instance.exports);
    const size = sizes.script + sizes.wasm;
    const [from, to] = [zstd.malloc(sizes.packed), zstd.malloc(size)];
    const memory = new Uint8Array(zstd.memory.buffer);
    memory.set(data.subarray(sizes.unpacker, sizes.unpacker + sizes.packed), from);
    if (zstd.ZSTD_decompress(to, size, from, sizes.packed) !== size) throw new Error("this file is damaged");
    return [memory.slice(to, to + sizes.script), memory.slice(to + sizes.script, to + size)];
  }

  function listen(/** @type {WebPlayer} */ game) {
    // A browser may suspend the sound again at any time, as for a call.
    const wakeSound = () => {
      const context = game.SDL3?.audioContext;
      if (context && context.state !== "running") context.resume().catch(() => {});
    };
    for (const gesture of ["pointerdown", "pointerup", "touchend", "keydown"])
      addEventListener(gesture, wakeSound, true);
    canvas.addEventListener("pointerdown", () => canvas.focus());
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    // A file that is dropped neither reaches SDL nor replaces the game.
    for (const name of ["dragover", "drop"])
      addEventListener(name, (event) => (event.preventDefault(), event.stopPropagation()), true);
    // The browser keeps its own shortcuts.
    addEventListener(
      "keydown",
      (event) => {
        const isShortcut = event.metaKey || (event.ctrlKey && /^[-+=0lrtw]$/.test(event.key));
        if (isShortcut || ["F5", "F11"].includes(event.key)) event.stopImmediatePropagation();
      },
      true,
    );

    document.addEventListener("visibilitychange", () => game._clewSetHidden(document.hidden));
    addEventListener("pagehide", () => game._clewSetHidden(true));
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      game._clewSetContext(false);
    });
    canvas.addEventListener("webglcontextrestored", () => game._clewSetContext(true));

    const full = element("#full");
    full.hidden = !document.fullscreenEnabled;
    full.onclick = () => {
      host.fullscreen(document.fullscreenElement ? "" : "on", data);
      canvas.focus();
    };
    full.classList.add("hinted");
    setTimeout(() => full.classList.remove("hinted"), 3000);
    document.addEventListener("fullscreenchange", () => game._clewSetFullscreen(Boolean(document.fullscreenElement)));
  }

  function lack() {
    if (filled < data.length) return "This file is cut short. Try downloading it again.";
    if (!window.DecompressionStream || !window.WebAssembly) return "This browser is too old for this game.";
    if (flags.has("headless") || flags.has("licenses") || document.createElement("canvas").getContext("webgl2"))
      return "";
    return "This game needs WebGL 2, which this browser does not have or has turned off.";
  }

  async function run() {
    if (lack()) return fail(lack());
    const [script, wasmBinary] = await unpackPlayer();
    document.head.appendChild(document.createElement("script")).textContent = decoder.decode(script);
    element("#cover").hidden = true;
    const game = await createClew({ canvas, host, wasmBinary, print: console.log, printErr: console.warn });
    game._main(0, 0);
    player = game;
    listen(game);
    canvas.focus();
    const frame = () => game._clewFrame() && requestAnimationFrame(frame);
    frame();
    performance.mark("first frame");
  }

  addEventListener("load", () => run().catch((error) => fail(`The game cannot start: ${error}`)));
  addEventListener("error", (event) => show(`The game cannot go on: ${event.message}`));

  return {
    expect(/** @type {typeof sizes} */ parts) {
      sizes = parts;
      data = new Uint8Array(Math.ceil((parts.unpacker + parts.packed + parts.pack) / 4) * 4);
    },
    /** Five characters stand for four bytes; see page.cpp. */
    add(/** @type {string} */ text) {
      const words = new DataView(data.buffer);
      for (let at = 0; at < text.length; filled += 4) {
        let word = 0;
        for (const end = at + 5; at < end; at++) {
          const code = text.charCodeAt(at);
          word = word * 85 + (code === 33 ? 20 : code === 35 ? 52 : code - 40);
        }
        words.setUint32(filled, word);
      }
      progress.value = filled / data.length;
    },
    /** The ticks that have been played, which a save carries; -1 if the game is not running. */
    playTicks: () => player?._clewPlayTicks() ?? -1,
  };
})();
