#include "debug/searching/statements.h"

#include "core/bytes/hash.h"
#include "debug/looking/variables.h"
#include "luawe/compiler/compile.h"

namespace clew::debug {
namespace {

/// Whether a story's statement is one that its author did not write.
bool isScaffolding(const luawe::Chunk& chunk, u32 pc) {
    const std::string_view text = chunk.source.text;
    const u32 at = chunk.sites[pc].at;
    return pc >= chunk.functions.back().entry ||
           (text.substr(0, at).ends_with("then ") && text.substr(at).starts_with("return"));
}

std::vector<Statements::Start> findStarts(const luawe::Program::Script& script) {
    Result<luawe::Chunk> chunk = luawe::compile(script.source, luawe::Coverage::On);
    CLEW_ASSERT(chunk, "a linked script does not compile");
    const std::vector<luawe::Instruction>& code = chunk->code;
    std::vector<Statements::Start> starts;
    u32 marks = 0;
    for (const luawe::FunctionCode& function : chunk->functions) {
        u32 lastLine = 0;
        for (u32 pc = function.entry; pc < function.end; ++pc) {
            if (code[pc].op != luawe::Op::Reach) continue;
            ++marks;
            // One that has no code of its own, such as a constant's declaration, is no place to stop.
            const luawe::Extent own = chunk->sites[pc].node;
            const luawe::Extent next = chunk->sites[pc + 1].node;
            if (code[pc + 1].op == luawe::Op::Reach || next.begin < own.begin || next.begin >= own.end) continue;
            const u32 line = script.lineOf(chunk->sites[pc].at);
            if (isStory(script) && (isScaffolding(*chunk, pc) || std::exchange(lastLine, line) == line)) continue;
            starts.push_back({pc + 1 - marks, line});
        }
    }
    return starts;
}

} // namespace

std::vector<Statements::Start> Statements::of(const luawe::Program& program, const luawe::Program::Script& script) {
    if (!isAuthors(script)) return {};
    const auto [entry, isNew] = known_.try_emplace(hashBytes(script.source.text));
    if (isNew) entry->second = findStarts(script);
    std::vector<Start> starts = entry->second;
    for (Start& each : starts) each.pc += program.functions[script.firstFunction].entry;
    return starts;
}

} // namespace clew::debug
