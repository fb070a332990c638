// Linked into the web player by Emscripten. It is the player's one way of calling the page; see page.cpp.

addToLibrary({
  // The player has no file system, but SDL makes a folder for dropped files. loader.js keeps those from it.
  $FS: { mkdir: () => {}, rmdir: () => {} },

  /** @type {(verb: number, key: number, bytes: number, size: number) => number} */
  clewAsk: (verb, key, bytes, size) => {
    const encoder = new TextEncoder();
    try {
      const answer = Module.host[UTF8ToString(verb)](
        UTF8ToString(key),
        HEAPU8.slice(bytes >>> 0, (bytes >>> 0) + size),
      );
      Module.answer = typeof answer === "string" ? encoder.encode(answer) : answer || undefined;
      return answer === "" || Module.answer ? (Module.answer ||= new Uint8Array()).length : -1;
    } catch (error) {
      Module.answer = encoder.encode(error instanceof Error ? error.message : String(error));
      return -2 - Module.answer.length;
    }
  },
  clewAsk__deps: ["$UTF8ToString", "$FS"],
  clewAsk__sig: "ipppp",

  /** @type {(to: number) => void} */
  clewTakeAnswer: (to) => {
    HEAPU8.set(Module.answer || [], to >>> 0);
    Module.answer = undefined;
  },
  clewTakeAnswer__sig: "vp",

  // Compiled scripts; see luawe/jit/backend/wasm.cpp. This has the places in the table that they no longer use.
  $freeEntries: [],

  /** @type {(bytes: number, size: number, functions: number, count: number) => number} */
  clewInstallWasm: (bytes, size, functions, count) => {
    /** @type {WebAssembly.ModuleImports} */
    const imports = { m: wasmMemory };
    for (let i = 0; i < count; ++i) imports[i] = wasmTable.get(HEAPU32[(functions >>> 2) + i]);
    try {
      const module = new WebAssembly.Module(HEAPU8.slice(bytes >>> 0, (bytes >>> 0) + size));
      const instance = new WebAssembly.Instance(module, { e: imports });
      const index = freeEntries.pop() || wasmTable.grow(1);
      wasmTable.set(index, instance.exports["f"]);
      return index;
    } catch (error) {
      // The interpreter goes on instead.
      console.warn(error);
      return 0;
    }
  },
  clewInstallWasm__deps: ["$wasmTable", "$freeEntries"],
  clewInstallWasm__sig: "ppppp",

  /** @type {(index: number) => void} */
  clewRemoveWasm: (index) => {
    wasmTable.set(index, null);
    freeEntries.push(index);
  },
  clewRemoveWasm__deps: ["$wasmTable", "$freeEntries"],
  clewRemoveWasm__sig: "vp",
});
