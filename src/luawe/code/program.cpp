// Links chunks into one Program. Rules:
//
// - Frames and closures hold positions in `code`. So code is only ever added at the end, and none while a script runs.
// - A chunk counts its constants, globals and functions from 0. `add` must move every operand that names one.
// - The fingerprint decides whether a recording's hashes apply. Whatever can change what a script does goes into it.
// - Saves know natives and builtin tables by the hashes of their names, never by position.

#include "luawe/code/program.h"

#include "core/bytes/hash.h"
#include "core/strings.h"
#include "luawe/library/library.h"

#include <algorithm>
#include <set>
#include <utility>

namespace clew::luawe {
namespace {

std::vector<std::string_view> stringKeys(const Memory& memory, Value table) {
    std::vector<std::string_view> keys;
    memory.forEach(table, [&](Value key, Value) {
        if (key.is(Tag::String)) keys.push_back(memory.text(key));
    });
    return keys;
}

std::vector<std::string_view> keysOf(const std::map<std::string, Value, std::less<>>& map) {
    std::vector<std::string_view> keys;
    keys.reserve(map.size());
    for (const auto& [key, value] : map) keys.push_back(key);
    return keys;
}

int callRemoved(Call& /*call*/) { raise("this function is from a save, and Clew no longer has it"); }

} // namespace

Program::Program() {
    for (u32 i = 0; i < stubCount; ++i) {
        const auto stub = static_cast<Stub>(i);
        code.push_back({Op::Call, calleeOf(stub), 0, static_cast<u8>(stub == Stub::Operator ? 2 : 0)});
        code.push_back({Op::Finish, static_cast<u8>(stub)});
    }
    sites.resize(code.size());
    openLibraries(*this);
    for (const auto& [name, value] : builtins_) standardNames_.push_back(name);
    standardNames_.emplace_back("os");
    for (Native& each : natives) {
        if (!each.name.starts_with("math.random")) each.watchedFrom = Watching::All;
    }
}

Value Program::addNative(Native native) {
    native.id = hashBytes(native.key());
    natives.push_back(std::move(native));
    return Value(Tag::Native, static_cast<u32>(natives.size() - 1));
}

void Program::keep(Value value, u64 id) {
    nameTables(start, value, id, [this](Value table, u64 found) {
        CLEW_ASSERT(start.object<Table>(table).frozen, "a builtin table must be frozen");
        return kept_.emplace(table.payload(), found).second;
    });
}

void Program::define(std::string_view name, Value value) {
    builtins_[std::string(name)] = value;
    keep(value, hashBytes(name));
}

void Program::defineModule(std::string_view name, Value value) {
    modules_[std::string(name)] = value;
    keep(value, hashBytes(name));
}

Value Program::library(std::string_view name, std::vector<Native> members,
    std::initializer_list<std::pair<std::string_view, Value>> values, std::string_view owner) {
    const Value table = start.table(0, static_cast<u32>(members.size() + values.size()));
    for (Native& member : members) {
        const std::string key = std::exchange(member.name, fmt::format("{}.{}", name, member.name));
        member.owner = owner;
        start.set(table, key, addNative(std::move(member)));
    }
    for (const auto& [key, value] : values) start.set(table, key, value);
    start.object<Table>(table).frozen = true;
    keep(table, hashBytes(fmt::format("{}{}", owner, name)));
    return table;
}

Value Program::builtin(std::string_view path) const {
    const size_t dot = path.find('.');
    const auto found = builtins_.find(path.substr(0, dot));
    if (found == builtins_.end()) return {};
    if (dot == std::string_view::npos) return found->second;
    return found->second.is(Tag::Table) ? start.get(found->second, path.substr(dot + 1)) : Value();
}

Program::Module Program::resolve(
    std::string_view from, std::string_view path, std::span<const std::string> others) const {
    if (path.starts_with('@')) {
        if (const std::optional<u32> index = findScript(fmt::format("{}.luau", path))) return {.script = *index};
        if (const auto found = modules_.find(path); found != modules_.end()) return {found->second};
    }
    const std::vector<std::string> files = moduleFiles(from, path, aliases);
    if (files.empty()) {
        std::vector<std::string_view> names = keysOf(modules_);
        for (const std::string& other : others) {
            if (!modules_.contains(other)) names.push_back(other);
        }
        raise("there is no module '{}'{}", path, suggestion(path, names));
    }
    for (const std::string& file : files) {
        if (const std::optional<u32> index = findScript(file)) return {.script = *index};
    }
    std::vector<std::string_view> names;
    names.reserve(scripts.size());
    for (const Script& script : scripts) names.push_back(script.source.name);
    raise("there is no script '{}'{}", files[0], suggestion(files[0], names));
}

Value Program::addFor(Memory& memory, Chunk chunk, std::span<const std::optional<u32>> shared) {
    const auto firstCode = static_cast<u32>(code.size());
    const auto firstConstant = static_cast<i32>(constants.size());
    const auto firstGlobal = static_cast<u32>(memory.globals.size());
    const auto firstFunction = static_cast<i32>(functions.size());

    for (const Constant& constant : chunk.constants) {
        Value value = Value::boolean(constant.kind == Constant::Kind::True);
        if (constant.kind == Constant::Kind::Nil) value = {};
        if (constant.kind == Constant::Kind::Number) value = Value::number(constant.number);
        if (constant.kind == Constant::Kind::String) value = memory.string(constant.text);
        if (constant.kind == Constant::Kind::Builtin) value = builtin(constant.text);
        constants.push_back(value);
        fingerprint_ = mixBits(mixBits(hashBytes(constant.text, fingerprint_), static_cast<u64>(constant.kind)),
            std::bit_cast<u64>(constant.number));
    }
    std::vector<u32> slots;
    for (const std::string& name : chunk.globals) {
        const std::optional<u32> slot = shared.empty() ? std::nullopt : shared[slots.size()];
        slots.push_back(slot.value_or(static_cast<u32>(memory.globals.size())));
        if (!slot) memory.globals.push_back(builtin(name));
    }
    for (Instruction instruction : chunk.code) {
        if (operandsOf(instruction.op) & ConstantD) instruction.d += firstConstant;
        if (operandsOf(instruction.op) & GlobalD) instruction.d = static_cast<i32>(slots[instruction.d]);
        if (instruction.op == Op::Closure) instruction.d += firstFunction;
        code.push_back(instruction);
        fingerprint_ = mixBits(fingerprint_, std::bit_cast<u64>(instruction));
    }
    sites.insert(sites.end(), chunk.sites.begin(), chunk.sites.end());
    for (FunctionCode& function : chunk.functions) {
        function.entry += firstCode;
        function.end += firstCode;
        for (Temporary& temporary : function.temporaries)
            temporary.constant += temporary.constant < 0 ? 0 : firstConstant;
        function.script = static_cast<u32>(scripts.size());
        fingerprint_ = mixBits(fingerprint_, function.parameters);
        for (const Capture capture : function.captures)
            fingerprint_ = mixBits(fingerprint_, std::bit_cast<u16>(capture));
        functions.push_back(std::move(function));
    }
    fingerprint_ = hashBytes(chunk.source.name, fingerprint_);

    Script script{.source = std::move(chunk.source),
        .lineStarts = {0},
        .globals = std::move(chunk.globals),
        .builtins = std::move(chunk.builtins),
        .digest = chunk.digest,
        .slots = std::move(slots),
        .firstOwnSlot = firstGlobal,
        .firstFunction = static_cast<u32>(firstFunction),
        .lastFunction = static_cast<u32>(functions.size() - 1)};
    for (u32 i = 0; i < script.source.text.size(); ++i) {
        if (script.source.text[i] == '\n') script.lineStarts.push_back(i + 1);
    }
    script.body = Value(Tag::Closure, memory.heap.allocate(sizeof(Closure)));
    memory.object<Closure>(script.body) = {.entry = functions.back().entry, .registers = functions.back().registers};
    return scripts.emplace_back(std::move(script)).body;
}

void Program::graft(Memory& memory, Chunk chunk, std::span<const std::optional<u32>> shared) {
    constantsBeforeGraft_ = constants.size();
    const Value body = addFor(memory, std::move(chunk), shared);
    scripts.back().isRetired = true;
    findLiveRegisters(code, functions, live);
    memory.modules.resize(scripts.size());
    // As globals of no script, these are kept from the collector, and out of saves and hashes.
    memory.globals.push_back(body);
    for (const Value constant : std::span(constants).subspan(constantsBeforeGraft_)) memory.globals.push_back(constant);
}

void Program::dropGraft() {
    const u32 end = functions[scripts.back().firstFunction].entry;
    code.resize(end);
    sites.resize(end);
    live.resize(end);
    constants.resize(constantsBeforeGraft_);
    functions.resize(scripts.back().firstFunction);
    scripts.pop_back();
}

u16 originAt(std::string_view script, u32 token) {
    return static_cast<u16>(1 + (hashBytes(script) % (u64{1} << 32) + token) % ((1U << Table::originBits) - 1));
}

/// A retired script's tokens would be taken for those of the script that has its name now.
void Program::markOrigins() {
    static_assert(NewTable::itemBits + Table::originBits == 32);
    for (const FunctionCode& function : functions) {
        const Script& script = scripts[function.script];
        if (function.entry < live.size() || script.isRetired) continue;
        for (u32 pc = function.entry; pc < function.end; ++pc) {
            if (code[pc].op != Op::NewTable) continue;
            const u32 origin = originAt(script.source.name, sites[pc].node.begin);
            code[pc].d = static_cast<i32>(NewTable::items(code[pc]) | origin << NewTable::itemBits);
        }
    }
}

void Program::link(std::vector<Chunk> chunks) {
    for (Chunk& chunk : chunks) add(std::move(chunk));
    markOrigins();
    if (known.removed.isNil()) known.removed = addNative({"removed", callRemoved});
    for (const auto& [offset, id] : std::exchange(kept_, {}))
        permanentTables.push_back({Value(Tag::Table, offset), id});
    findLiveRegisters(code, functions, live);
    start.modules.resize(scripts.size());
    start.heap.seal();
    start.heap.releaseOldBlocks();

    const Value shared = makeGlobalTable();
    for (const Script& script : scripts) {
        for (size_t i = 0; i < script.globals.size(); ++i) {
            if (script.globals[i] == "_G") start.globals[script.slots[i]] = shared;
        }
    }
}

/// It is a part of every save, so it has the libraries only if some script looks at it.
Value Program::makeGlobalTable() {
    std::set<i32> slots;
    for (const Script& script : scripts) {
        const auto found = std::ranges::find(script.globals, "_G");
        if (found != script.globals.end()) slots.insert(static_cast<i32>(script.slots[found - script.globals.begin()]));
    }
    const Value table = start.table();
    const auto usesIt = [&](const Instruction& each) {
        return (operandsOf(each.op) & GlobalD) && slots.contains(each.d);
    };
    if (std::ranges::none_of(code, usesIt)) return table;
    for (const std::string& name : standardNames_) start.set(table, name, builtin(name));
    start.set(table, "_G", table);
    return table;
}

bool Program::mentions(std::string_view path) const {
    return std::ranges::find(constants, builtin(path)) != constants.end();
}

const Program::PermanentTable& Program::permanentTableOf(Value table) const {
    return *std::ranges::lower_bound(
        permanentTables, table.payload(), {}, [](const PermanentTable& each) { return each.table.payload(); });
}

std::string Program::nearestBuiltin(std::string_view path) const {
    const size_t dot = path.find('.');
    if (!builtin(path).isNil()) return {};
    if (dot == std::string_view::npos) return std::string(nearestName(path, keysOf(builtins_)));
    const Value owner = builtin(path.substr(0, dot));
    const std::string_view member = owner.is(Tag::Table) ? nearestName(path.substr(dot + 1), stringKeys(start, owner))
                                                         : "";
    return member.empty() ? "" : fmt::format("{}.{}", path.substr(0, dot), member);
}

std::vector<Program::UnknownName> Program::unknownNames(
    std::vector<std::string_view> (*members)(const void*, Value), const void* context) const {
    std::vector<UnknownName> unknown;
    for (const Script& script : scripts) {
        for (const Mention& mention : script.builtins) {
            const std::string& path = mention.text;
            const auto add = [&](std::string message) -> Diagnostic& {
                return unknown.emplace_back(UnknownName{path, script.source.problem(mention.at, std::move(message))})
                    .problem;
            };
            const size_t dot = path.find('.');
            const std::string ownerName = path.substr(0, dot);
            const Value owner = builtin(ownerName);
            if (path == "io" && owner.isNil()) {
                add("Luawe has no 'io'; see print, game.save and profile");
            } else if (path == "os.time" || path == "os.date") {
                add(fmt::format("Luawe has no '{}'; see time.now and game.askDate", path));
            } else if (dot == std::string::npos && owner.isNil()) {
                std::vector<std::string_view> names = keysOf(builtins_);
                names.insert(names.end(), script.globals.begin(), script.globals.end());
                std::erase(names, path);
                Diagnostic& problem = add(
                    fmt::format("'{}' is never given a value in this file{}", path, suggestion(path, names)));
                const auto assigns = [&](const Script& other) {
                    return &other != &script && std::ranges::binary_search(other.globals, ownerName);
                };
                if (std::ranges::any_of(scripts, assigns))
                    problem.notes.emplace_back("each file has its own globals: share values through require");
            } else if (dot != std::string::npos && (owner.is(Tag::Table) || owner.isHandle())) {
                const std::string member = path.substr(dot + 1);
                const std::vector<std::string_view> names = owner.isHandle() ? members(context, owner)
                                                                             : stringKeys(start, owner);
                if (std::ranges::find(names, member) != names.end()) continue;
                const std::string advice = builtin(member).isFunction() && nearestName(member, names).empty()
                                               ? fmt::format("; did you mean '{}' by itself?", member)
                                               : suggestion(member, names);
                add(fmt::format("'{}' has no '{}'{}", ownerName, member, advice));
            }
        }
    }
    return unknown;
}

u32 Program::Script::lineOf(u32 offset) const {
    return static_cast<u32>(std::ranges::upper_bound(lineStarts, offset) - lineStarts.begin());
}

std::optional<u32> Program::findScript(std::string_view name) const {
    const auto found = std::ranges::find_if(
        scripts, [&](const Script& script) { return script.source.name == name && !script.isRetired; });
    if (found == scripts.end()) return std::nullopt;
    return static_cast<u32>(found - scripts.begin());
}

const FunctionCode* Program::functionAt(u32 pc) const {
    const auto found = std::ranges::upper_bound(functions, pc, {}, &FunctionCode::end);
    return found != functions.end() && found->entry <= pc ? &*found : nullptr;
}

Diagnostic Program::problemAt(u32 pc, std::string message) const {
    const FunctionCode* function = functionAt(pc);
    if (!function) return {.message = std::move(message)};
    // Counting lines from the start would make a long script that asks at every statement quadratic.
    const Script& script = scripts[function->script];
    const u32 line = script.lineOf(sites[pc].at);
    const u32 begin = script.lineStarts[line - 1];
    Diagnostic problem = Diagnostic::at(script.source.name, std::string_view(script.source.text).substr(begin),
        sites[pc].at - begin, std::move(message));
    problem.line = line;
    return problem;
}

Diagnostic Program::problemAtFunction(const FunctionCode& function, std::string message) const {
    return scripts[function.script].source.problem(function.at, std::move(message));
}

Registers Program::liveWhileStopped(u32 pc) const {
    const Instruction& in = code[pc];
    if (in.op == Op::Call) return live[pc] & ~(~Registers() << in.a);
    return in.op == Op::Method ? Registers(live[pc]).set(in.a + 1) : live[pc];
}

void nameTables(const Memory& memory, Value root, u64 id, const std::function<bool(Value table, u64 id)>& visit) {
    if (!root.is(Tag::Table) || !visit(root, id)) return;
    std::set<u64> used;
    memory.forEach(root, [&](Value key, Value item) {
        if (!item.is(Tag::Table)) return;
        u64 inner = key.is(Tag::String) ? hashBytes(memory.text(key), id) : mixBits(id, key.bits);
        if (const Value own = key.isNumber() ? memory.get(item, "id") : Value(); own.is(Tag::String)) {
            const u64 byId = hashBytes(memory.text(own), mixBits(id));
            if (used.insert(byId).second) inner = byId;
        }
        nameTables(memory, item, inner, visit);
    });
}

} // namespace clew::luawe
