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
});
