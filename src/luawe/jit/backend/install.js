// Linked by Emscripten into whatever has wasm.cpp, whose modules it makes callable.

/* global freeEntries, HEAPU32, wasmMemory, wasmTable */

addToLibrary({
  // The places in the table of functions that are no longer used.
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
