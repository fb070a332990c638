#include "debug/searching/breakpoints.h"

#include "core/strings.h"
#include "debug/looking/summary.h"

#include <fmt/ranges.h>

namespace clew::debug {
namespace {

constexpr size_t programsKnown = 8;

struct Count {
    std::string_view relation;
    i64 number = 0;

    static Count parse(std::string_view text) {
        const size_t digits = std::min(text.find_first_not_of(" <=>%"), text.size());
        const std::string_view relation = trim(text.substr(0, digits));
        const double number = parseNumber(trim(text.substr(digits))).value_or(-1);
        constexpr std::array relations = {"", "=", "==", "<", "<=", ">", ">=", "%"};
        if (std::ranges::count(relations, relation) == 0 || !(number >= (relation == "%" ? 1 : 0) && number < 1e15) ||
            number != std::floor(number))
            raise("a count is a whole number, perhaps after <, <=, >, >= or %; not '{}'", text);
        return {relation, static_cast<i64>(number)};
    }
};

/// The words and the expressions of a message, by turns.
std::vector<std::string> piecesOf(std::string_view message) {
    std::vector<std::string> pieces(1);
    int depth = 0;
    for (const char c : message) {
        const bool opens = c == '{' && depth++ == 0;
        const bool closes = c == '}' && depth > 0 && --depth == 0;
        if (opens || closes)
            pieces.emplace_back();
        else
            pieces.back() += c;
    }
    if (depth > 0) raise("the message has a {{ with no }}");
    return pieces;
}

void checkExpression(std::string_view text) {
    if (!Line::parse(text).isExpression) raise("'{}' is a statement, and has no value", text);
}

} // namespace

bool Breakpoint::isCounted() const {
    if (trim(count).empty()) return true;
    const auto [relation, number] = Count::parse(count);
    if (relation == "%") return hits % number == 0;
    if (hits == number) return relation.empty() || relation.ends_with('=');
    return relation.starts_with(hits < number ? '<' : '>');
}

void Breakpoints::bind(const std::string& file, Breakpoint& breakpoint) {
    breakpoint.boundLine = 0;
    breakpoint.trouble = errorOf([&] {
        if (!game_) raise("the game has not started");
        const std::optional<u32> script = game_->program.findScript(file);
        if (!script) raise("this file is not one of the running game's scripts");
        u32 line = ~0U;
        for (const Statements::Start& each : statements_.of(game_->program, game_->program.scripts[*script]))
            line = each.line >= breakpoint.line ? std::min(line, each.line) : line;
        if (line == ~0U) raise("there is no statement on this line or after it");
        if (!trim(breakpoint.condition).empty()) checkExpression(breakpoint.condition);
        if (!trim(breakpoint.count).empty()) Count::parse(breakpoint.count);
        const std::vector<std::string> pieces = piecesOf(breakpoint.message);
        for (size_t i = 1; i < pieces.size(); i += 2) checkExpression(pieces[i]);
        breakpoint.boundLine = line;
    }).value_or("");
}

const std::vector<Breakpoint>& Breakpoints::set(const std::string& file, std::vector<Breakpoint> wanted) {
    std::vector<Breakpoint>& kept = byFile_[file];
    for (Breakpoint& each : wanted) {
        const auto same = std::ranges::find_if(kept, [&](const Breakpoint& old) {
            return old.id != 0 && (old.line == each.line || old.boundLine == each.line) &&
                   old.condition == each.condition && old.count == each.count;
        });
        each.id = same == kept.end() ? ++lastId_ : std::exchange(same->id, 0);
        each.hits = same == kept.end() ? 0 : same->hits;
        bind(file, each);
    }
    known_.clear();
    kept = std::move(wanted);
    return kept;
}

void Breakpoints::renameFiles(const std::function<std::string(const std::string&)>& rename) {
    for (auto& [file, breakpoints] : std::exchange(byFile_, {})) byFile_[rename(file)] = std::move(breakpoints);
    bindTo(std::exchange(game_, nullptr));
}

void Breakpoints::forgetHits() {
    for (auto& [file, breakpoints] : byFile_) {
        for (Breakpoint& each : breakpoints) each.hits = 0;
    }
}

void Breakpoints::bindTo(std::shared_ptr<const Game> game) {
    if (game == game_) return;
    game_ = std::move(game);
    known_.clear();
    for (auto& [file, breakpoints] : byFile_) {
        for (Breakpoint& each : breakpoints) bind(file, each);
    }
}

bool Breakpoints::isCurrent(const luawe::Program::Script& script) const {
    const std::optional<u32> current = game_->program.findScript(script.source.name);
    return current && game_->program.scripts[*current].source.text == script.source.text;
}

bool Breakpoints::areAny() const {
    return std::ranges::any_of(byFile_, [](const auto& each) { return !each.second.empty(); });
}

Breakpoints::Known& Breakpoints::known(const World& world) {
    const auto found = std::ranges::find_if(
        known_, [&](const Known& each) { return each.game == world.game && each.program == world.play.program; });
    if (found != known_.end()) {
        known_.splice(known_.begin(), known_, found);
        return known_.front();
    }
    if (known_.size() == programsKnown) known_.pop_back();
    Marks& marks = known_.emplace_front(Known{world.game, world.play.program}).marks;
    const luawe::Program& program = world.play.programIn(*world.game);
    marks.byPc.resize(program.code.size());
    for (const luawe::Program::Script& script : program.scripts) {
        const std::vector<Statements::Start> starts = statements_.of(program, script);
        for (const Statements::Start& each : starts)
            marks.byPc[each.pc] = Marks::Statement | (isStory(script) ? Marks::Story : 0);
        for (const Statements::Start& each : starts) marks.statements.push_back(each.pc);
        const auto inFile = byFile_.find(script.source.name);
        if (inFile == byFile_.end() || !isCurrent(script)) continue;
        for (Breakpoint& breakpoint : inFile->second) {
            // Of the statements on a line, it is at the first of each function.
            const luawe::FunctionCode* last = nullptr;
            for (const Statements::Start& each : starts) {
                if (each.line != breakpoint.boundLine || program.functionAt(each.pc) == last) continue;
                last = program.functionAt(each.pc);
                marks.byPc[each.pc] |= Marks::Break;
                marks.breakpoints.emplace(each.pc, &breakpoint);
            }
        }
    }
    for (const auto& [pc, breakpoint] : marks.breakpoints) marks.pcs.push_back(pc);
    return known_.front();
}

const Breakpoints::Marks& Breakpoints::marksIn(const World& world) { return known(world).marks; }

Outcome Breakpoints::evaluate(
    std::string_view expression, Tick& tick, const std::function<void(const Outcome&)>& read) {
    std::shared_ptr<luawe::Program>& spare = known(tick.world).spare;
    if (!spare) {
        spare = std::make_shared<luawe::Program>(tick.vm.program);
        spare->tiers.compiling = luawe::Compiling::Never;
    }
    scratch_.take(tick);
    const Frame frame = scratch_.running()[0];
    Outcome outcome;
    if (auto why = errorOf([&] { outcome = scratch_.evaluate(Line::parse(expression), {frame.pc, frame.id}, spare); }))
        return {.error = std::move(why)};
    if (read) read(outcome);
    spare->dropGraft();
    return outcome;
}

bool Breakpoints::holds(const Breakpoint& breakpoint, Tick& tick, std::string& error) {
    if (trim(breakpoint.condition).empty()) return true;
    const Outcome outcome = evaluate(breakpoint.condition, tick);
    if (outcome.error) error = "The breakpoint's condition failed: " + *outcome.error;
    return outcome.error || (!outcome.values.empty() && outcome.values[0].isTruthy());
}

std::string Breakpoints::messageOf(const Breakpoint& breakpoint, Tick& tick) {
    std::vector<std::string> pieces = piecesOf(breakpoint.message);
    for (size_t i = 1; i < pieces.size(); i += 2) {
        const Outcome outcome = evaluate(std::exchange(pieces[i], {}), tick, [&](const Outcome& found) {
            const bool isText = found.values.size() == 1 && found.values[0].is(luawe::Tag::String);
            pieces[i] = scratch_.within([&](Tick& copy) {
                return isText ? std::string(copy.memory.text(found.values[0])) : summaryOf(copy, found.values);
            });
        });
        if (outcome.error) pieces[i] = fmt::format("<{}>", *outcome.error);
    }
    return fmt::format("{}\n", fmt::join(pieces, ""));
}

} // namespace clew::debug
