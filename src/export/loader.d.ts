// The types that loader.js, storage.js and web/bridge.js share with the player and with Emscripten.

type Host = Record<string, (key: string, bytes: Uint8Array) => string | Uint8Array | null | undefined | void>;

interface WebPlayer {
  SDL3?: { audioContext?: AudioContext };
  _main(argc: number, argv: number): number;
  _clewFrame(): boolean;
  _clewSetHidden(hidden: boolean): void;
  _clewSetContext(present: boolean): void;
  _clewSetFullscreen(on: boolean): void;
  _clewPlayTicks(): number;
  _clewMerge(): void;
  _clewTranslate(): void;
  _clewBackUp(): void;
  _clewRestore(): void;
  _clewStartAgain(): void;
}

/** With no bytes, the document is erased. */
type Change = { was?: Uint8Array; bytes?: Uint8Array };
type Changes = Map<string, Change>;
type Batch = { serial: number; changes: Changes };
type JournalBatch = { serial: number; changes: [key: string, was?: string, bytes?: string][] };
type Merge = (key: string, base: Uint8Array | undefined, ours: Uint8Array, theirs: Uint8Array) => Uint8Array;

interface GameStorage {
  read(key: string): Uint8Array | undefined;
  write(key: string, bytes: Uint8Array): void;
  erase(key: string): void;
  keys(): string[];
  revision(): number;
  takeProblem(): string;
  writeJournal(): void;
}

type Unpacker = {
  memory: WebAssembly.Memory;
  malloc(size: number): number;
  ZSTD_decompress(to: number, room: number, from: number, size: number): number;
  joinStreams(from: number, to: number): number;
};

interface Window {
  clew: object;
  connectStorage(id: string): Promise<IDBDatabase | undefined>;
  openStorage(id: string, database: IDBDatabase | undefined, merge: Merge): Promise<GameStorage>;
}

declare function createClew(options: object): Promise<WebPlayer>;
declare function addToLibrary(functions: object): void;
declare function UTF8ToString(pointer: number): string;
declare const HEAPU8: Uint8Array;
declare const HEAPU32: Uint32Array;
declare const wasmMemory: WebAssembly.Memory;
declare const wasmTable: WebAssembly.Table;
declare const freeEntries: number[];
declare const Module: { host: Host; answer?: Uint8Array };
