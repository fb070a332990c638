#include "luawe/heap/interner.h"

#include "core/bytes/hash.h"

#include <cstring>

namespace clew::luawe {
namespace {

template <class Word> u64 wordAt(const char* bytes) {
    Word word;
    std::memcpy(&word, bytes, sizeof word);
    return word;
}

/// Together with its length, all of a string of up to eight bytes.
u64 packed(const char* bytes, size_t size) {
    if (size >= 4) return wordAt<u32>(bytes) | wordAt<u32>(bytes + size - 4) << 32;
    return size == 0 ? 0 : wordAt<u8>(bytes) | wordAt<u8>(bytes + size / 2) << 8 | wordAt<u8>(bytes + size - 1) << 16;
}

/// Most strings are short, and for those a call of the general hash would cost more than the rest of interning.
u32 hashOf(std::string_view text) {
    if (text.size() > 64) return static_cast<u32>(hashBytes(text));
    u64 hash = text.size();
    const auto mix = [&](u64 word) {
        hash = (hash ^ word ^ word >> 29) * 0x9E3779B97F4A7C15;
        hash ^= hash >> 32;
    };
    for (size_t at = 0; at + 8 < text.size(); at += 8) mix(wordAt<u64>(text.data() + at));
    mix(text.size() > 8 ? wordAt<u64>(text.data() + text.size() - 8) : packed(text.data(), text.size()));
    return static_cast<u32>(hash * 0x9E3779B97F4A7C15 >> 32);
}

bool isSameText(std::string_view a, std::string_view b) {
    if (a.size() > 8 || a.size() != b.size()) return a == b;
    return packed(a.data(), a.size()) == packed(b.data(), b.size());
}

} // namespace

/// The slot that holds the string, or the empty one where it belongs.
size_t Interner::locate(const Heap& heap, std::string_view text, u32 hash) const {
    const size_t mask = slots_.size() - 1;
    for (size_t i = hash & mask;; i = (i + 1) & mask) {
        const Slot slot = slots_[i];
        if (slot.offset == 0 || (slot.hash == hash && isSameText(heap.at<String>(slot.offset)->view(), text))) return i;
    }
}

Value Interner::find(const Heap& heap, std::string_view text) const {
    const u32 offset = slots_[locate(heap, text, hashOf(text))].offset;
    return offset == 0 ? Value() : Value(Tag::String, offset);
}

[[gnu::flatten]] Value Interner::intern(Heap& heap, std::string_view text) {
    const auto hash = hashOf(text);
    Slot& slot = slots_[locate(heap, text, hash)];
    if (slot.offset != 0) return Value(Tag::String, slot.offset);

    const u32 offset = heap.allocate(String::sizeFor(text.size()));
    auto* string = heap.at<String>(offset);
    *string = {static_cast<u32>(text.size()), hash};
    if (!text.empty()) std::memcpy(string + 1, text.data(), text.size());
    slot = {offset, hash};
    if (++count_ > slots_.size() / 2) rebuild(slots_.size() * 2);
    return Value(Tag::String, offset);
}

void Interner::dropUnmarked(const Heap& heap) {
    const u32 before = count_;
    for (Slot& slot : slots_) {
        if (slot.offset == 0 || heap.isMarked(slot.offset)) continue;
        slot = {};
        --count_;
    }
    // It is sized for what the next round is likely to add again.
    if (count_ < before) rebuild(before < slots_.size() / 8 ? slots_.size() / 2 : slots_.size());
}

void Interner::rebuild(size_t size) {
    thread_local std::vector<Slot> old;
    old = slots_;
    slots_.assign(size, {});
    for (const Slot slot : old) {
        if (slot.offset == 0) continue;
        size_t i = slot.hash & (size - 1);
        while (slots_[i].offset != 0) i = (i + 1) & (size - 1);
        slots_[i] = slot;
    }
}

} // namespace clew::luawe
