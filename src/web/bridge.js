// Linked into the web player by Emscripten. It is the player's way of calling the page; see page.cpp.

/* global GL */

addToLibrary({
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
  clewAsk__deps: ["$UTF8ToString"],
  clewAsk__sig: "ipppp",

  /** @type {(to: number) => void} */
  clewTakeAnswer: (to) => {
    HEAPU8.set(Module.answer || [], to >>> 0);
    Module.answer = undefined;
  },
  clewTakeAnswer__sig: "vp",

  /** @type {() => boolean} */
  clewOpenContext: () => {
    const wanted = { majorVersion: 2, alpha: false, depth: false, antialias: false, enableExtensionsByDefault: true };
    const context = GL.createContext(Module.canvas, wanted);
    return context !== 0 && GL.makeContextCurrent(context);
  },
  clewOpenContext__deps: ["$GL"],
  clewOpenContext__sig: "i",

  /** @type {() => boolean} */
  clewIsAudible: () => Module.isAudible(),
  clewIsAudible__sig: "i",
});
