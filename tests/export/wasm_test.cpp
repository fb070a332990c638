// tests/shipping/parts.test.mjs plays what these make of the real player.

#include "core/bytes/wasm_streams.h"
#include "core/maths/random.h"
#include "export/wasm/module.h"
#include "support/outside.h"

namespace clew::testing {
namespace {

using namespace std::string_literals;

std::string leb(u64 number) {
    ByteWriter out;
    out.count(number);
    return std::string(out.bytes());
}

std::string wasmList(const std::vector<std::string>& items) {
    std::string all = leb(items.size());
    for (const std::string& item : items) all += item;
    return all;
}

/// It imports function 0 and exports function 1. Its table begins at slot 1, and its data at address 16.
WasmModule moduleWith(std::vector<std::string> bodies, const std::vector<std::string>& table) {
    for (std::string& body : bodies) body = leb(body.size() + 2).append(1, '\0').append(body).append("\x0B");
    WasmModule module(WasmModule::header);
    module.sections = {{WasmModule::Imports, "\1\1a\1b\0\0"s},
        {WasmModule::Functions, wasmList(std::vector(bodies.size(), "\0"s))}, {WasmModule::Exports, "\1\1f\0\1"s},
        {WasmModule::Elements, "\1\0\x41\1\x0B"s + wasmList(table)}, {WasmModule::Code, wasmList(bodies)},
        {WasmModule::Data, "\1\0\x41\x10\x0B\6shared"s}};
    return module;
}

std::string randomInstruction(Random& random) {
    const u64 number = random.below(u32{1} << random.below(25));
    std::string positive = leb(number);
    if ((positive.back() & 0x40) != 0)
        positive = leb(number | u64{1} << 7 * positive.size()).replace(positive.size(), 1, 1, '\0');
    const auto opcode = [&](u32 first, u32 count) {
        return std::string(1, static_cast<char>(first + random.below(count)));
    };
    const std::vector<std::string> choices = {opcode(0x41, 1) + positive, opcode(0x41, 1) + leb(number | 0x40),
        opcode(0x6A, 1), opcode(0x10, 1) + leb(number), opcode(0x20, 5) + leb(number), opcode(0x45, 0x80),
        opcode(0x28, 23) + leb(random.below(4)) + leb(number), "\x0E\2\0\1"s + leb(number), "\x11\1\0"s,
        "\x06\x40\x01\x19\x0B"s, "\x06\x40\x18\0"s, "\x43\x0B\xE0\x80\x10"s, "\xFC\x0A\0\0"s,
        "\xFD\x0C"s + std::string(16, '\x0B'), "\xFD\x54\0"s + leb(number) + "\x0B"};
    return choices[random.below(choices.size())];
}

TEST(Wasm, ItsStreamsJoinIntoTheSameModule) {
    Random random(1);
    for (int round = 0; round < 100; ++round) {
        std::vector<std::string> bodies(1 + random.below(20));
        std::vector<std::string> table;
        for (std::string& body : bodies) {
            for (u32 left = random.below(60); left > 0; --left) body += randomInstruction(random);
            table.push_back(leb(random.below(300)));
        }
        const WasmModule module = moduleWith(bodies, table);
        std::string streams;
        for (const std::string& each : splitIntoStreams(module)) streams += each;
        std::string bytes(module.bytes().size() + 4 * (bodies.size() + 1), '\0');
        const size_t size = wasm_streams::Joiner::join(
            reinterpret_cast<const u8*>(streams.data()), reinterpret_cast<u8*>(bytes.data()));
        ASSERT_LE(size, bytes.size());

        // The sizes in the code are written longer.
        WasmModule joined(bytes.substr(0, size));
        ASSERT_EQ(joined.bodies(), module.bodies()) << round;
        joined.section(WasmModule::Code) = module.section(WasmModule::Code);
        ASSERT_EQ(joined.bytes(), module.bytes()) << round;
    }
}

TEST(Wasm, LeavesOutOnlyWhatNoRemainingPartNeeds) {
    // The export calls 2, the entrance of "a", which calls 3. Slot 1 has 4, of "a", and slot 2 has 5, of both.
    WasmModule whole = moduleWith({"\x10\2", "\x10\3", "\x41\3", "\x41\4", "\x41\5\x10\0"s}, {leb(4), leb(5)});
    whole.sections.push_back({WasmModule::Custom, "\12clew.parts\2\1a\1\2\2\1\2\1\x10\4\1b\0\1\2\1\x12\3"s});
    ASSERT_TRUE(hasParts(whole.bytes()));
    const auto without = [&](const std::set<std::string>& parts) {
        WasmModule module = whole;
        leaveOut(module, parts);
        std::string left;
        for (const std::string_view body : module.bodies()) left += body[1] == 0x41 ? std::to_string(body[2]) : "";
        return left + module.section(WasmModule::Data).substr(6);
    };
    EXPECT_EQ(without({}), "453shared");
    EXPECT_EQ(without({"a"}), "5\0\0ared"s);
    EXPECT_EQ(without({"b"}), "453shar\0d"s);
    EXPECT_EQ(without({"a", "b"}), "\0\0\0\0\0d"s);
}

TEST(Wasm, RefusesCodeThatItCannotFollow) {
    EXPECT_EQ(errorOf([] { splitIntoStreams(moduleWith({"\xD2\1"}, {})); }),
        "the player has an instruction that is not known: 0xd2");
    EXPECT_EQ(errorOf([] { splitIntoStreams(moduleWith({"\x02\x40"}, {})); }),
        "the player's function 1 does not end where it should");
}

} // namespace
} // namespace clew::testing
