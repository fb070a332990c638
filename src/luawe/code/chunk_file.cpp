#include "core/bytes/bytes.h"
#include "luawe/code/bytecode.h"

namespace clew::luawe {
namespace {

struct Writing {
    ByteWriter out;

    template <class T> void plain(const T& value) { out.fixed(value); }
    void text(const std::string& value) { out.string(value); }
    template <class T, class Each> void list(const std::vector<T>& items, Each each) {
        out.count(items.size());
        for (const T& item : items) each(item);
    }
};

struct Reading {
    ByteReader in;

    template <class T> void plain(T& value) { value = in.fixed<T>(); }
    void text(std::string& value) { value = in.string(); }
    template <class T, class Each> void list(std::vector<T>& items, Each each) {
        items.resize(in.length());
        for (T& item : items) each(item);
    }
};

/// The one list of a chunk's parts, for both directions.
template <class Way, class AnyChunk> void transfer(Way& way, AnyChunk& chunk) {
    const auto plain = [&](auto& value) { way.plain(value); };
    way.text(chunk.source.name);
    way.text(chunk.source.text);
    plain(chunk.digest);
    way.list(chunk.code, plain);
    way.list(chunk.sites, plain);
    const auto constant = [&](auto& each) {
        plain(each.kind);
        plain(each.number);
        way.text(each.text);
    };
    const auto variable = [&](auto& each) {
        way.text(each.name);
        plain(each.slot);
        plain(each.inCell);
        plain(each.ofFile);
        plain(each.from);
        plain(each.to);
        plain(each.isConstant);
        constant(each.constant);
        plain(each.declaredAt);
        plain(each.declaration.begin);
        plain(each.declaration.end);
        plain(each.declaration.first);
        plain(each.declaration.count);
    };
    const auto temporary = [&](auto& each) {
        plain(each.from);
        plain(each.slot);
        plain(each.holding.node);
        plain(each.holding.part);
        plain(each.constant);
    };
    way.list(chunk.constants, constant);
    way.list(chunk.functions, [&](auto& function) {
        way.text(function.name);
        plain(function.entry);
        plain(function.end);
        plain(function.parameters);
        plain(function.registers);
        plain(function.vararg);
        plain(function.extent);
        plain(function.at);
        way.list(function.temporaries, temporary);
        way.list(function.captures, plain);
        for (auto* variables : {&function.locals, &function.upvalues, &function.definitions})
            way.list(*variables, variable);
    });
    way.list(chunk.globals, [&](auto& name) { way.text(name); });
    for (auto* mentions : {&chunk.builtins, &chunk.members, &chunk.modules, &chunk.optionalModules, &chunk.strings})
        way.list(*mentions, [&](auto& mention) {
            way.text(mention.text);
            plain(mention.at);
        });
}

} // namespace

std::string serialiseChunk(const Chunk& chunk) {
    Writing writing;
    transfer(writing, chunk);
    return std::string(writing.out.bytes());
}

Chunk deserialiseChunk(std::string_view bytes) {
    Reading reading{ByteReader(bytes)};
    Chunk chunk;
    transfer(reading, chunk);
    return chunk;
}

} // namespace clew::luawe
