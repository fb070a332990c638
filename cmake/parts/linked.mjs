// Reads what refers to what in a WebAssembly module that was linked with --emit-relocs. The formats are those of the
// WebAssembly specification, and of Linking.md among its tool conventions.

/**
 * A function, or a run of data.
 * @typedef {{name: string, start: number, end: number, isData: boolean, uses: Piece[], slot?: number}} Piece
 */

class Reader {
  constructor(/** @type {Buffer} */ bytes) {
    this.bytes = bytes;
    this.at = 0;
  }

  /** Signed ones are only skipped, or are not negative. */
  number() {
    let number = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.bytes[this.at++];
      number += (byte & 127) * scale;
      if (byte < 128) return number;
    }
  }

  sized() {
    const size = this.number();
    return this.bytes.subarray(this.at, (this.at += size));
  }

  /** An expression of one constant. */
  constant() {
    const [, value] = [this.number(), this.number(), this.number()];
    return value;
  }

  /** @type {<T>(read: () => T) => T[]} */
  list(read) {
    return Array.from({ length: this.number() }, read);
  }

  /** Its sections from here on, by their numbers or names. */
  sections() {
    /** @type {Map<number | string, Reader>} */
    const found = new Map();
    while (this.at < this.bytes.length) {
      const [id, body] = [this.number(), new Reader(this.sized())];
      found.set(id || body.sized().toString(), body);
    }
    return (/** @type {number | string} */ id) => {
      const section = found.get(id);
      if (!section) throw new Error(`the module has no section ${id}`);
      return section;
    };
  }
}

const [importSection, exportSection, elementSection, codeSection, dataSection] = [2, 7, 9, 10, 11];
const [functionSymbol, dataSymbol, sectionSymbol] = [0, 1, 3];
const [isUndefined, hasName, isAbsolute] = [0x10, 0x40, 0x200];
const symbolTable = 8;
const typeRelocation = 6;
const withAddend = [3, 4, 5, 8, 9, 11, 21, 23];

const sectionsOf = (/** @type {Buffer} */ module) => new Reader(module.subarray(8)).sections();

/** The first slot of the function table that is filled, and the number of the function in each from there on. */
export function tableOf(/** @type {Buffer} */ module) {
  const elements = sectionsOf(module)(elementSection);
  if (elements.number() !== 1 || elements.number() !== 0) throw new Error("the table is not filled in one piece");
  return { first: elements.constant(), functions: elements.list(() => elements.number()) };
}

/** Where each segment of data is in memory and in its section. */
export function segmentsOf(/** @type {Buffer} */ module) {
  const data = sectionsOf(module)(dataSection);
  return data.list(() => {
    if (data.number() !== 0) throw new Error("the module has passive data");
    const [address, bytes] = [data.constant(), data.sized()];
    return { address, bytes, offset: data.at - bytes.length };
  });
}

/** The last of some things, which are in order, that begins no later than `place`. */
function indexAt(/** @type {{start: number}[]} */ things, /** @type {number} */ place) {
  let [low, high] = [-1, things.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (things[middle].start <= place) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** A function's start and end are in the code section, and data's are in memory. */
export function readLinked(/** @type {Buffer} */ module) {
  const section = sectionsOf(module);
  const [imports, exports, code] = [section(importSection), section(exportSection), section(codeSection)];
  /** @type {(start: number, end: number, name?: string) => Piece} */
  const piece = (start, end, name) => ({ name: name ?? "", start, end, isData: name !== undefined, uses: [] });
  const functions = imports.list(() => {
    const [, , kind] = [imports.sized(), imports.sized(), imports.number(), imports.number()];
    if (kind !== 0) throw new Error("the module imports more than functions");
    return piece(0, 0);
  });
  for (let left = code.number(); left > 0; left--) functions.push(piece(code.at, (code.sized(), code.at)));
  const table = tableOf(module);
  for (const [at, index] of table.functions.entries()) functions[index].slot = table.first + at;

  const segments = segmentsOf(module);
  const linking = section("linking");
  linking.number();
  const listed = linking.sections()(symbolTable);
  const symbols = listed.list(() => {
    const [kind, flags] = [listed.number(), listed.number()];
    if (kind === dataSymbol) {
      const name = listed.sized().toString();
      if (flags & isUndefined) return undefined;
      const [segment, offset, size] = [segments[listed.number()], listed.number(), listed.number()];
      // What begins as zeros is in no segment.
      if (!segment || flags & isAbsolute) return undefined;
      return piece(segment.address + offset, segment.address + offset + size, name);
    }
    const index = listed.number();
    const name = kind !== sectionSymbol && (!(flags & isUndefined) || flags & hasName) ? listed.sized().toString() : "";
    if (kind !== functionSymbol) return undefined;
    functions[index].name ||= name;
    return functions[index];
  });
  const data = symbols.flatMap((each) => (each?.isData ? [each] : [])).sort((a, b) => a.start - b.start);

  const relocations = (/** @type {string} */ name) => {
    const from = section(name);
    from.number();
    return from
      .list(() => {
        const [type, offset, index] = [from.number(), from.number(), from.number()];
        if (withAddend.includes(type)) from.number();
        return { offset, target: type === typeRelocation ? undefined : symbols[index] };
      })
      .flatMap(({ offset, target }) => (target ? [{ offset, target }] : []));
  };
  for (const { offset, target } of relocations("reloc.CODE")) functions[indexAt(functions, offset)].uses.push(target);

  const roots = exports
    .list(() => ({ name: exports.sized(), kind: exports.number(), index: exports.number() }))
    .flatMap(({ kind, index }) => (kind === 0 ? [functions[index]] : []));
  const pointers = relocations("reloc.DATA").map(({ offset, target }) => {
    const segment = segments.findLast((each) => each.offset <= offset) ?? segments[0];
    return { start: segment.address + offset - segment.offset, target };
  });
  pointers.sort((a, b) => a.start - b.start);
  const held = new Set();
  for (const holder of data) {
    for (let at = indexAt(pointers, holder.start - 1) + 1; pointers[at]?.start < holder.end; at++) {
      holder.uses.push(pointers[at].target);
      held.add(pointers[at]);
    }
  }
  roots.push(...pointers.filter((each) => !held.has(each)).map((each) => each.target));
  return { pieces: [...functions, ...data], roots };
}
