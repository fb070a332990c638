// Adds to Clew's web player a section that says what belongs to each part that `clew export` can leave out.
//
//   node parts.mjs LINKED PLAYER SYMBOLS
//
// LINKED is the same program as the linker left it, with its relocations. The optimiser moves neither data nor the slots
// of the function table, so what is found there holds for PLAYER. SYMBOLS has the names of PLAYER's functions.
//
// Rules:
// - A part is named by its entrances. It owns what can be reached only through some part's entrance.
// - Without the part, an entrance that is data reads as zeros, and one that is a function traps. So list a function only
//   if nothing calls it in a game for which export/parts.cpp finds the part unused.

import { appendFileSync, readFileSync, rmSync } from "node:fs";
import { readLinked, segmentsOf, tableOf } from "./linked.mjs";

/** @typedef {import("./linked.mjs").Piece} Piece */

/** @type {Record<string, string[]>} */
const parts = {
  "sound files": ["ma_decoder_init_memory"],
  // openSoundFile does without the first when it is null, and miniaudio passes over a decoder with no functions.
  vorbis: ["ma_decoding_backend_libvorbis", "_ZN4clew12_GLOBAL__N_110openVorbis.*"],
  wav: ["g_ma_decoding_backend_vtable_wav"],
  mp3: ["g_ma_decoding_backend_vtable_mp3"],
  "complex scripts": ["arabic", "hangul", "hebrew", "indic", "khmer", "myanmar", "thai", "use"].map(
    (script) => `_hb_ot_shaper_${script}`,
  ),
  // WOFF, variations, pictures for glyphs, and the hints that FreeType runs for a few fonts even when it is told not to.
  "own fonts": [
    "FT_Gzip_Uncompress",
    "TT_Get_MM_Var",
    "TT_Set_Var_Design",
    "TT_Vary_Apply_Glyph_Deltas",
    "tt_face_vary_cvt",
    "tt_face_load_sbit_image",
    "tt_face_load_svg_doc",
    "tt_face_colr_blend_layer",
    "TT_RunIns",
    "ps_hints_apply",
  ],
  // The libraries link these in for what Clew never asks of them.
  idle: [
    "_ZNK3fmt3v\\d+detail10locale_ref3getINSt3__26localeEEET_v", // The L of a format, with the locales of libc++.
    "mapping0_forward", // Encoding Vorbis.
    "ubidi_writeReordered_\\d+", // UBIDI_REORDER_RUNS_ONLY.
    "_ZNKSt3__210__function6__funcI.*(6targetERKSt9type_info|11target_typeEv)", // std::function::target.
    "tt_face_(get_paint|get_color_glyph_clipbox|get_colorline_stops|find_bdf_prop)", // FreeType's COLR 1 and BDF.
  ],
};
/** kits/all/all.cpp has one for each kit, and passes over those that are null. */
const kitEntrance = /^_ZN4clew\d+(\w+)8entranceE$/;

/** From `starts`, without going into any of `closed`. */
function reach(/** @type {Piece[]} */ starts, /** @type {Set<Piece>} */ closed) {
  const found = new Set(starts);
  for (const piece of found) {
    for (const used of piece.uses) if (!closed.has(used)) found.add(used);
  }
  return found;
}

function checkAlike(/** @type {Buffer} */ linked, /** @type {Buffer} */ player) {
  const whole = segmentsOf(linked);
  const memory = Buffer.alloc(Math.max(...whole.map(({ address, bytes }) => address + bytes.length)));
  for (const { address, bytes } of whole) bytes.copy(memory, address);
  const hasSameData = segmentsOf(player).every(({ address, bytes }) =>
    bytes.equals(memory.subarray(address, address + bytes.length)),
  );
  if (!hasSameData || tableOf(linked).functions.length !== tableOf(player).functions.length)
    throw new Error("the two links of the player are not laid out alike");
}

/** @type {(number: number) => number[]} */
const number = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...number(value >>> 7)]);
const list = (/** @type {number[][]} */ items) => [...number(items.length), ...items.flat()];
const text = (/** @type {string} */ words) => [...number(words.length), ...Buffer.from(words)];

const [linkedFile, playerFile, symbolsFile] = process.argv.slice(2);
const [linked, player] = [readFileSync(linkedFile), readFileSync(playerFile)];
checkAlike(linked, player);
const { pieces, roots } = readLinked(linked);
const optimised = new Map(
  [...readFileSync(symbolsFile, "utf8").matchAll(/^(\d+):(.*)$/gm)].map(([, index, name]) => [name, Number(index)]),
);

/** @type {Map<string, Piece[]>} */
const entrances = new Map();
for (const [part, patterns] of Object.entries(parts)) {
  const named = patterns.flatMap((pattern) => {
    const whole = new RegExp(`^${pattern}$`);
    const found = pieces.filter((piece) => whole.test(piece.name));
    if (found.length === 0) throw new Error(`no symbol matches ${pattern}, of the part '${part}'`);
    return found;
  });
  entrances.set(part, named);
}
for (const piece of pieces) {
  const kit = kitEntrance.exec(piece.name)?.[1];
  if (kit) entrances.set(`kit ${kit}`, [piece]);
}

const closed = new Set([...entrances.values()].flat());
const common = reach(roots, closed);
// The linker lets a string be the end of a longer one, so data is owned byte by byte.
const isCommon = new Uint8Array(pieces.reduce((most, piece) => Math.max(most, piece.end), 0));
for (const piece of common) if (piece.isData) isCommon.fill(1, piece.start, piece.end);

/** The start and the size of each run of bytes that only parts have. */
function runsOf(/** @type {Piece[]} */ owned) {
  const isOwned = new Uint8Array(isCommon.length + 1);
  for (const { start, end } of owned) for (let at = start; at < end; at++) isOwned[at] = 1 - isCommon[at];
  const runs = [];
  for (let start = 0, end = 0; (start = isOwned.indexOf(1, end)) >= 0;) {
    end = isOwned.indexOf(0, start);
    runs.push([...number(start), ...number(end - start)]);
  }
  return runs;
}

// The optimiser makes one function of those that are alike, so only a large one is safe to know by its name. One that it
// has inlined stays in its caller.
const isDistinct = (/** @type {Piece} */ piece) => piece.slot === undefined && piece.end - piece.start >= 32;

// export/wasm/prune.cpp reads it.
const described = [...entrances].map(([part, own]) => {
  const owned = [...reach(own, closed)].filter((piece) => !common.has(piece));
  return [
    ...text(part),
    ...list(
      own
        .filter(isDistinct)
        .flatMap(({ name }) => optimised.get(name) ?? [])
        .map(number),
    ),
    ...list(owned.flatMap(({ slot }) => slot ?? []).map(number)),
    ...list(runsOf(owned.filter((piece) => piece.isData))),
  ];
});
const section = [...text("clew.parts"), ...list(described)];
appendFileSync(playerFile, Buffer.from([0, ...number(section.length), ...section]));
rmSync(symbolsFile);
