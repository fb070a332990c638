// The types that the scripts here and web/bridge.js share with the player and with Emscripten.

type Host = Record<string, (key: string, bytes: Uint8Array) => string | Uint8Array | null | undefined | void>;

interface WebPlayer {
  HEAPF32: Float32Array;
  isAudible(): boolean;
  _main(argc: number, argv: number): number;
  _clewFrame(): boolean;
  _clewSetHidden(hidden: boolean): void;
  _clewSetContext(present: boolean): void;
  _clewSetFullscreen(on: boolean): void;
  _clewPlayTicks(): number;
  _clewResize(): void;
  _clewEvent(kind: number, id: number, x: number, y: number, z: number, w: number): void;
  _clewMix(frames: number): number;
  _clewListControls(): void;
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

type Parts = [name: string, size: number][];
type Sizes = Record<"unpacker" | "packed" | "pack" | "fonts" | "script" | "code" | "room" | "first", number> & {
  parts?: Parts;
  budget?: number;
};

interface Devices {
  openSound(): void;
  focus(): void;
  beforeFrame(): void;
  host: Host;
}

/** Offsets are from the start of the first part. */
interface Hosted {
  size: number;
  loadFirst(count: number): Promise<unknown>;
  /** Asks for those bytes, and gives whether they are here. */
  fetch(offset: number, size: number): boolean;
  read(offset: number, size: number): Uint8Array;
  keepForOffline(): void;
}

interface Navigator {
  audioSession?: { type: string };
}

interface FetchEvent extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

interface Window {
  clew: object;
  openDevices(game: WebPlayer, canvas: HTMLCanvasElement, hand: (text: string) => void): Devices;
  openHosted(parts: Parts, onProgress: (share: number | undefined, problem: string) => void, budget: number): Hosted;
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
declare const GL: {
  createContext(canvas: HTMLCanvasElement, wanted: object): number;
  makeContextCurrent(context: number): boolean;
};
declare const Module: { host: Host; answer?: Uint8Array; canvas: HTMLCanvasElement; isAudible(): boolean };
