// The types that loader.js and web/bridge.js share with the player and with Emscripten.

type Host = Record<string, (key: string, bytes: Uint8Array) => string | Uint8Array | null | undefined | void>;

interface WebPlayer {
  SDL3?: { audioContext?: AudioContext };
  _main(argc: number, argv: number): number;
  _clewFrame(): boolean;
  _clewSetHidden(hidden: boolean): void;
  _clewSetContext(present: boolean): void;
  _clewSetFullscreen(on: boolean): void;
  _clewPlayTicks(): number;
}

type Unpacker = {
  memory: WebAssembly.Memory;
  malloc(size: number): number;
  ZSTD_decompress(to: number, room: number, from: number, size: number): number;
};

interface Window {
  clew: object;
}

declare function createClew(options: object): Promise<WebPlayer>;
declare function addToLibrary(functions: object): void;
declare function UTF8ToString(pointer: number): string;
declare const HEAPU8: Uint8Array;
declare const Module: { host: Host; answer?: Uint8Array };
