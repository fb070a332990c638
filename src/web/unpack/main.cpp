// With zstd's decoder, this is the small module by which a page unpacks its player.

#include "core/bytes/wasm_streams.h"

extern "C" size_t joinStreams(const uint8_t* from, uint8_t* to) { return clew::wasm_streams::Joiner::join(from, to); }
