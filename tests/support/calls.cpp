#include "support/calls.h"

#include "core/strings.h"

#include <fmt/ranges.h>

#include <set>

namespace clew::testing {
namespace {

constexpr int deepest = 3;

/// Whether a function may be somewhere in it.
bool takesCallback(const Type& type, int depth = 0) {
    if (type.form == Form::Ref) return type.holds != Holds::String;
    if (type.form == Form::Any || type.form == Form::Rest) return true;
    if (depth == deepest) return false;
    if (type.form == Form::List) return takesCallback(type.element(), depth + 1);
    return std::ranges::any_of(type.fields, [&](const Field& field) { return takesCallback(field.type(), depth + 1); });
}

bool makesObject(const Function& function) {
    const Type* result = function.result ? &function.result() : nullptr;
    return result && (result->form == Form::Id || result->form == Form::Ref || result->passing == Passing::Object);
}

} // namespace

CallWriter::CallWriter(const Game& game, std::vector<std::string> words, u64 seed, bool isWild)
    : game_(game), words_(std::move(words)), random_(seed), isWild_(isWild) {
    for (const Function& function : game.api.functions) targets_.push_back({"", std::string(function.name), &function});
    const auto addConstructors = [&](const std::string& owner, const Type& type) {
        for (const Function& function : type.functions) {
            if (!isMethod(function)) targets_.push_back({owner, std::string(function.name), &function});
        }
    };
    for (const Type* type : game.api.constructed) addConstructors(std::string(type->name), *type);
    for (const Class& each : game.api.classes) {
        addClass(each);
        for (const Type* held : each.holds)
            addConstructors(fmt::format("require('{}').{}", each.name, held->name), *held);
    }
    for (size_t i = 0; i < targets_.size(); ++i) {
        const Function* function = targets_[i].function;
        if (!function) continue;
        if (!targets_[i].isInstance && makesObject(*function)) makers_.push_back(i);
        const auto mayCall = [](const Parameter& each) { return takesCallback(each.type()); };
        if (std::ranges::any_of(function->parameters, mayCall)) callers_.push_back(i);
    }
}

void CallWriter::addClass(const Class& each) {
    const bool isInstance = each.sort != Class::Sort::Singleton;
    const std::string owner = each.name.starts_with('@') ? fmt::format("require('{}')", each.name)
                                                         : std::string(each.name);
    for (const Member& member : each.members) {
        const std::string name(game_.program.start.text(member.key));
        // What every thing has is tried on the class Thing.
        if (!member.owner || (each.part && member.owner != each.part) || name.starts_with('_')) continue;
        if (member.field) {
            targets_.push_back({owner, name, nullptr, &member, isInstance});
        } else {
            const auto function = std::ranges::find(member.owner->functions, name, &Function::name);
            targets_.push_back({owner, name, &*function, nullptr, isInstance});
        }
    }
}

std::string_view CallWriter::prelude() {
    return R"(
local kept, acts, fuel = {}, {}, 0
local function keepAs(kind, value)
    kept[kind] = kept[kind] or {}
    table.insert(kept[kind], value)
end
local function isA(value, member)
    return (pcall(function() return value[member] end))
end
local function keep(...)
    for _, value in { ... } do
        if type(value) == "userdata" then
            keepAs(typeof(value), value)
            keepAs("any", value)
            if isA(value, "touched") then
                keepAs("Thing", value)
                keepAs(value.kind, value)
            elseif isA(value, "anchor") then
                keepAs("Widget", value)
            end
        elseif type(value) == "table" and type(value[1]) == "userdata" then
            keep(value[1], value[#value])
        end
    end
end
local function made(kind, number)
    local list = kept[kind]
    return list and list[math.max(1, #list - number)]
end
local function each(kind, method)
    for _, value in table.clone(kept[kind] or {}) do
        pcall(function() value[method](value) end)
    end
end
local mischief = {
    function() each("Thing", "destroy") end,
    function() each("Widget", "close") end,
    function() each("Scope", "close") end,
    function() each("Task", "finish") end,
    function() each("Task", "cancel") end,
    function() each("Connection", "disconnect") end,
    function() error("failed on purpose") end,
    function() for i = 1, 10 do keep(things.new("rect", { x = i * 50 }), ui.label(`{i}`)) end end,
    function() for i = 1, 60 do local _ = { tostring(i), {} } end end,
    function() wait() end,
    function() each("Event", "fire") end,
}
local function callback(act, harm, result)
    return function(...)
        keep(...)
        if fuel > 0 then
            fuel -= 1
            pcall(acts[act % #acts + 1])
            if mischief[harm] then mischief[harm]() end
        end
        return result
    end
end
local function try(act)
    fuel = 6
    keep(task.spawn(function() print(pcall(act)) end))
end
)";
}

std::string CallWriter::nameOf(size_t target) const {
    return fmt::format("{}.{}", targets_[target].owner, targets_[target].name);
}

std::vector<std::string> CallWriter::makeEverything() {
    std::vector<std::string> statements;
    statements.reserve(makers_.size() + game_.api.kinds.size());
    for (const Kind& kind : game_.api.kinds) {
        statements.push_back(fmt::format(
            "keep(things.new('{}', {}))", kind.type->name, propertiesOf(game_.api.classes[kind.classIndex])));
    }
    for (const size_t maker : makers_) statements.push_back(use(maker));
    for (size_t i = statements.size(); i > 1; --i) std::swap(statements[i - 1], statements[random_.below(i)]);
    return statements;
}

/// The widget that it makes, or else any kind of thing.
const Class& CallWriter::classFor(std::string_view function) {
    for (const Class& each : game_.api.classes) {
        const std::string_view start = each.name.substr(0, function.size());
        if (each.type->base && std::ranges::equal(start, function, {}, toLower, toLower)) return each;
    }
    return game_.api.classes[game_.api.kinds[random_.below(game_.api.kinds.size())].classIndex];
}

std::string CallWriter::propertiesOf(const Class& owner) {
    std::vector<std::string> given;
    if (owner.part && oneIn(2)) given.emplace_back("tags = 'a', touches = 'a'");
    for (const Member& member : owner.members) {
        if (!member.field) continue;
        const bool isEvent = member.type->name == "Event";
        if (isEvent ? !oneIn(3) : (member.traits & ReadOnly) || !oneIn(owner.members.size() / 2)) continue;
        given.push_back(fmt::format(
            "['{}'] = {}", game_.program.start.text(member.key), isEvent ? callback() : valueOf(*member.type, 1)));
    }
    return fmt::format("{{{}}}", fmt::join(given, ", "));
}

std::string CallWriter::useAny() {
    if (oneIn(6)) return use(makers_[random_.below(makers_.size())]);
    return use(oneIn(2) ? callers_[random_.below(callers_.size())] : random_.below(targets_.size()));
}

std::string CallWriter::use(size_t target) {
    const Target& chosen = targets_[target];
    const std::string owner = chosen.isInstance ? made(chosen.owner) : chosen.owner;
    if (chosen.field) {
        const std::string place = fmt::format("local it = {} ", owner);
        const std::string member = fmt::format("it['{}']", chosen.name);
        if (chosen.field->type->name == "Event")
            return fmt::format("{}keep({}, {}:connect({}))", place, member, member, callback());
        if (oneIn(3) || (chosen.field->traits & ReadOnly)) return fmt::format("{}keep({})", place, member);
        return fmt::format("{}{} = {}", place, member, valueOf(*chosen.field->type, 0));
    }
    std::vector<std::string> arguments;
    const Class& built = classFor(chosen.name);
    for (const Parameter& parameter : chosen.function->parameters.subspan(isMethod(*chosen.function) ? 1 : 0)) {
        if (parameter.name == "properties")
            arguments.push_back(propertiesOf(built));
        else if (parameter.name == "kind" && chosen.owner == "things")
            arguments.push_back(fmt::format("'{}'", built.name));
        else
            arguments.push_back(valueOf(parameter.type(), 0));
    }
    const std::string_view joint = owner.empty() ? "" : chosen.isInstance ? ":" : ".";
    return fmt::format("keep({}{}{}({}))", owner, joint, chosen.name, fmt::join(arguments, ", "));
}

std::string CallWriter::valueOf(const Type& type, int depth) {
    if (isWild_ && oneIn(40)) return anyValue(depth);
    if (type.name == "Point") return oneIn(2) ? made("Thing") : fmt::format("{{x = {}, y = 9}}", number(false));
    if (type.name == "Text" || type.name == "Tags") return word();
    if (type.name == "Color") return "'#f80'";
    if (type.name == "Condition" && !oneIn(3)) return callback();
    switch (type.form) {
    case Form::Bool: return pick({"true", "false"});
    case Form::Integer: return number(true);
    case Form::Number: return number(false);
    case Form::String: return word();
    case Form::Choice: return fmt::format("'{}'", type.choices[random_.below(type.choices.size())]);
    case Form::Id: return made(type.element().name);
    case Form::Rest: return anyValue(depth);
    case Form::Any: return oneIn(2) ? made("Step") : callback();
    case Form::Record: return recordOf(type, depth);
    case Form::Ref:
        if (type.held) return made(type.held->name);
        if (type.holds == Holds::String) return word();
        return type.holds == Holds::Function || oneIn(2) ? callback() : anyValue(depth);
    case Form::List: break;
    }
    if (type.list.optional) return oneIn(3) ? "nil" : valueOf(type.element(), depth);
    std::vector<std::string> elements(depth < deepest ? random_.below(4) : 0);
    for (std::string& element : elements) element = valueOf(type.element(), depth + 1);
    return fmt::format("{{{}}}", fmt::join(elements, ", "));
}

std::string CallWriter::recordOf(const Type& type, int depth) {
    std::vector<const Field*> fields;
    for (const Field& field : type.fields) {
        if (!field.has(Internal | ReadOnly) && !field.getter) fields.push_back(&field);
    }
    if (fields.empty()) {
        // It wraps a value, as a hook does.
        return type.passing != Passing::Object && type.fields.size() == 1 ? valueOf(type.fields[0].type(), depth)
               : takesCallback(type) && oneIn(2)                          ? callback()
                                                                          : made(type.name);
    }
    std::vector<std::string> given;
    for (const Field* field : fields) {
        const bool isWanted = takesCallback(field->type(), deepest - 1) ? oneIn(3) : oneIn(2 + fields.size() / 2);
        if (field->has(Required) || field->name == "name" || field->name == "id" || (depth < deepest && isWanted))
            given.push_back(fmt::format("['{}'] = {}", field->name, valueOf(field->type(), depth + 1)));
    }
    const std::string table = fmt::format("{{{}}}", fmt::join(given, ", "));
    if (type.passing == Passing::Object) return made(type.name) + " or " + table;
    return oneIn(6) ? word() : table;
}

std::string CallWriter::anyValue(int depth) {
    switch (random_.below(depth < deepest ? 8 : 6)) {
    case 0: return pick({"nil", "true", "false", "{}"});
    case 1: return number(false);
    case 2: return word();
    case 3: return callback();
    case 4: return made("any");
    case 5: return made("Step");
    case 6: {
        const std::string first = anyValue(depth + 1);
        return fmt::format("{{{}, {}}}", first, anyValue(depth + 1));
    }
    default: {
        const std::string key = pick({"x", "y", "w", "touched", "tags", "touches", "life", "text", "parent"});
        return fmt::format("{{{} = {}}}", key, anyValue(depth + 1));
    }
    }
}

std::string CallWriter::number(bool isWhole) {
    if (isWild_ && oneIn(15))
        return pick({"0/0", "1/0", "-1/0", "1e15", "-1e15", "2^31", "2^32", "1e300", "-1", "1e6"});
    return isWhole || oneIn(2) ? pick({"0", "1", "1", "2", "3", "8", "20"}) : pick({"0.02", "0.05", "0.5", "100"});
}

std::string CallWriter::word() {
    if (oneIn(2)) return pick({"'a'", "'a'", "'b'", "'rect'", "'text'", "'x'", "'confirm'"});
    return fmt::format("'{}'", words_[random_.below(words_.size())]);
}

std::string CallWriter::callback() {
    const u64 act = random_.below(1000);
    const u64 harm = random_.below(16);
    return fmt::format("callback({}, {}, {})", act, harm, pick({"true", "true", "false", "nil", "1", "'a'"}));
}

std::string CallWriter::made(std::string_view type) { return fmt::format("made('{}', {})", type, random_.below(3)); }

std::string CallWriter::pick(std::initializer_list<std::string_view> choices) {
    return std::string(choices.begin()[random_.below(choices.size())]);
}

std::vector<std::string> wordsOf(const std::map<std::string, std::string, std::less<>>& files) {
    std::set<std::string> words = {"group", "circle", "canvas", "emitter", "sprite", "tiles"};
    const auto isPlain = [](char c) { return isWordCharacter(c) || c == '.' || c == '/'; };
    for (const auto& [name, text] : files) {
        if (!name.ends_with(".luau") && !name.ends_with(".mwl")) continue;
        const bool isScript = name.ends_with(".luau");
        for (std::string_view word : splitWords(text, isScript ? "\"" : " \n")) {
            if (!isScript && !word.starts_with("id=")) continue;
            word.remove_prefix(isScript ? 0 : 3);
            if (word.size() > 1 && word.size() < 24 && std::ranges::all_of(word, isPlain)) words.emplace(word);
        }
    }
    return {words.begin(), words.end()};
}

} // namespace clew::testing
