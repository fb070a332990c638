#include "luawe/update/waits.h"

#include "core/strings.h"

#include <unordered_map>

namespace clew::luawe {
namespace {

std::string_view lastNameIn(std::string_view text) {
    size_t begin = text.size();
    while (begin > 0 && isWordCharacter(text[begin - 1])) --begin;
    return text.substr(begin);
}

} // namespace

Waits::Waits(const Program& program, bool withRetired) : program_(program) {
    std::vector<std::string_view> pending;
    for (const Native& native : program.natives) {
        const std::string_view name = lastNameIn(native.name);
        if (name == "pcall" || name == "xpcall") continue;
        known_.emplace(name);
        if (!native.waits) prompt_.insert(*known_.emplace(native.name).first);
        // The global `random` has the natives of its class.
        if (native.name.starts_with("Random.")) prompt_.insert(*known_.emplace(fmt::format("random.{}", name)).first);
        if (native.waits && waiting_.emplace(name).second) pending.push_back(name);
    }

    std::unordered_map<std::string_view, std::vector<std::string_view>> callers;
    for (const FunctionCode& function : program.functions) {
        const std::string_view name = lastNameIn(function.name);
        if (name.empty() || (program.scripts[function.script].isRetired && !withRetired)) continue;
        known_.emplace(name);
        for (u32 pc = function.entry; pc < function.end; ++pc) {
            if (program.code[pc].op == Op::Call) callers[calleeAt(pc)].push_back(name);
        }
    }
    while (!pending.empty()) {
        const std::string_view callee = pending.back();
        pending.pop_back();
        for (const std::string_view caller : callers[callee]) {
            if (waiting_.emplace(caller).second) pending.push_back(caller);
        }
    }
}

std::string_view Waits::calleeAt(u32 pc) const {
    const Span subject = program_.sites[pc].subject;
    const std::string_view text = program_.scripts[program_.functionAt(pc)->script].source.text;
    const std::string_view path = subject.end > text.size() ? ""
                                                            : text.substr(subject.begin, subject.end - subject.begin);
    const std::string_view name = lastNameIn(path);
    // Step.wait only makes a step.
    const size_t owner = name.size() < path.size() ? lastNameIn(path.substr(0, path.size() - name.size() - 1)).size()
                                                   : 0;
    const std::string_view whole = path.substr(path.size() - name.size() - (owner > 0 ? owner + 1 : 0));
    return owner > 0 && prompt_.contains(whole) ? whole : name;
}

bool Waits::waits(u32 pc) const { return program_.code[pc].op == Op::Call && waiting_.contains(calleeAt(pc)); }

bool Waits::mayWait(u32 pc) const {
    // A `for` loop calls its iterator too.
    const bool isLoop = program_.code[pc - 1].op == Op::EachPrepare || program_.code[pc - 1].op == Op::EachLoop;
    return waits(pc) || (program_.code[pc].op == Op::Call && !isLoop && !known_.contains(calleeAt(pc)));
}

} // namespace clew::luawe
