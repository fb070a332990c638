// The build has listed each part's entrances, slots and data; see cmake/parts/parts.mjs. What a part that stays also
// lists must stay. The functions that stay are those that direct calls reach from the exports and the remaining slots.

#include "core/bytes/wasm_streams.h"
#include "export/wasm/module.h"

namespace clew {

namespace {

constexpr std::string_view partsName = "\12clew.parts";
/// No locals, `unreachable` and `end`, which suits any type.
constexpr std::string_view trappingBody("\0\0\x0B", 3);

struct Unneeded {
    std::set<u64> entrances;
    std::set<u64> slots;
    std::vector<bool> bytes;

    Unneeded(std::string_view listing, const std::set<std::string>& parts) {
        for (const bool goes : {true, false}) {
            ByteReader in(listing);
            for (u32 count = in.length(); count > 0; --count) {
                const bool counts = parts.contains(std::string(in.string())) == goes;
                readPart(in, counts, goes);
            }
        }
    }

    void readPart(ByteReader& in, bool counts, bool goes) {
        for (std::set<u64>* numbers : {&entrances, &slots}) {
            for (u32 count = in.length(); count > 0; --count) {
                const u64 number = in.count();
                if (counts && goes) numbers->insert(number);
                if (counts && !goes) numbers->erase(number);
            }
        }
        constexpr u64 dataLimit = u64{1} << 26;
        for (u32 count = in.length(); count > 0; --count) {
            const u32 start = in.below(dataLimit);
            const u32 size = in.below(dataLimit);
            bytes.resize(std::max<size_t>(bytes.size(), start + size));
            if (counts) std::fill_n(bytes.begin() + start, size, goes);
        }
    }
};

void clearData(std::string& section, const std::vector<bool>& unneeded) {
    ByteReader in(section);
    for (u32 count = in.length(); count > 0; --count) {
        const u64 address = readPlace(in);
        const std::string_view bytes = in.string();
        for (size_t i = 0; i < bytes.size() && address + i < unneeded.size(); ++i) {
            if (unneeded[address + i]) section[bytes.data() - section.data() + i] = 0;
        }
    }
}

/// Copies functions, numbering each as it is first met. So callers lie near what they call, and many a call is of the
/// very next number, both of which compress well.
class FunctionCopier {
public:
    FunctionCopier(const WasmModule& module, const std::set<u64>& emptied)
        : imports_(module.importCount()), bodies_(module.bodies()) {
        ByteReader in(module.section(WasmModule::Functions));
        if (in.length() != bodies_.size()) raise("the player's functions do not match its code");
        for (size_t i = 0; i < bodies_.size(); ++i) {
            types_.push_back(in.count());
            if (emptied.contains(imports_ + i)) bodies_[i] = trappingBody;
        }
        bodies_.push_back(trappingBody);
        types_.push_back(0);
        numbers_.resize(bodies_.size());
    }

    /// The old number of a function that only traps.
    [[nodiscard]] u64 trap() const { return imports_ + bodies_.size() - 1; }

    /// With all that it calls. Gives its new number.
    u64 keep(u64 function) {
        const u64 number = numberOf(function);
        while (copied_ < met_.size()) copy(met_[copied_++]);
        return number;
    }

    void replaceIn(WasmModule& module) const {
        ByteWriter count;
        count.count(met_.size());
        module.section(WasmModule::Functions) = std::string(count.bytes()).append(newTypes_.bytes());
        module.section(WasmModule::Code) = std::string(count.bytes()).append(newBodies_.bytes());
    }

private:
    u64 numberOf(u64 function) {
        if (function < imports_) return function;
        if (function > trap()) raise("the player calls a function that it lacks");
        std::optional<u64>& number = numbers_[function - imports_];
        if (!number) {
            number = imports_ + met_.size();
            met_.push_back(function - imports_);
        }
        return *number;
    }

    void copy(size_t index) {
        ByteWriter out;
        std::string_view body = bodies_[index];
        const std::string_view locals = takeLocals(body);
        out.raw(locals.data(), locals.size());
        while (!body.empty()) {
            const std::string_view instruction = takeInstruction(body);
            const bool isCall = instruction[0] == wasm_streams::Call;
            out.raw(instruction.data(), isCall ? 1 : instruction.size());
            if (isCall) out.count(numberOf(ByteReader(instruction.substr(1)).count()));
        }
        newTypes_.count(types_[index]);
        newBodies_.string(out.bytes());
    }

    u32 imports_;
    std::vector<std::string_view> bodies_;
    std::vector<u64> types_;
    std::vector<std::optional<u64>> numbers_;
    std::vector<size_t> met_;
    size_t copied_ = 0;
    ByteWriter newTypes_;
    ByteWriter newBodies_;
};

void keepTable(WasmModule& module, const std::set<u64>& unneeded, FunctionCopier& functions) {
    std::string& section = module.section(WasmModule::Elements);
    const auto [first, listed] = module.table();
    ByteReader in(listed);
    const u32 count = in.length();
    ByteWriter out;
    out.raw(section.data(), section.size() - in.rest().size());
    for (u64 slot = first; slot < first + count; ++slot) {
        const u64 function = in.count();
        out.count(functions.keep(unneeded.contains(slot) ? functions.trap() : function));
    }
    section = out.bytes();
}

void keepExports(std::string& section, FunctionCopier& functions) {
    ByteReader in(section);
    ByteWriter out;
    const u32 count = in.length();
    out.count(count);
    for (u32 i = 0; i < count; ++i) {
        out.string(in.string());
        const auto kind = in.fixed<u8>();
        out.fixed(kind);
        out.count(kind == 0 ? functions.keep(in.count()) : in.count());
    }
    section = out.bytes();
}

} // namespace

bool hasParts(std::string_view wasm) { return wasm.find(partsName) != std::string_view::npos; }

void leaveOut(WasmModule& module, const std::set<std::string>& parts) {
    const auto listing = std::ranges::find_if(module.sections, [](const WasmModule::Section& each) {
        return each.id == WasmModule::Custom && each.bytes.starts_with(partsName);
    });
    if (listing == module.sections.end()) raise("the player does not list its parts");
    const Unneeded unneeded(std::string_view(listing->bytes).substr(partsName.size()), parts);
    std::erase_if(module.sections, [](const WasmModule::Section& each) { return each.id == WasmModule::Custom; });
    if (std::ranges::count(module.sections, WasmModule::Start, &WasmModule::Section::id) > 0)
        raise("the player has a start function");

    clearData(module.section(WasmModule::Data), unneeded.bytes);
    FunctionCopier functions(module, unneeded.entrances);
    keepTable(module, unneeded.slots, functions);
    keepExports(module.section(WasmModule::Exports), functions);
    functions.replaceIn(module);
}

} // namespace clew
