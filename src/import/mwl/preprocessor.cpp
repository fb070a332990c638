// Macros, conditions and includes. Every file is first searched for the macros that no condition is around, so
// one may be used anywhere, before its definition too. Then each is read from top to bottom.

#include "core/source.h"
#include "core/strings.h"
#include "import/mwl/macro.h"
#include "import/mwl/mwl.h"
#include "import/mwl/parser.h"

#include <algorithm>
#include <fmt/ranges.h>
#include <set>

namespace clew::mwl {
namespace {

constexpr size_t depthLimit = 64;
constexpr u64 sizeLimit = 64 << 20;
constexpr size_t problemLimit = 1000;

class Preprocessor {
public:
    Preprocessor(const GameFiles& files, Diagnostics& problems)
        : files_(files), problems_(problems), parser_(problems) {}

    std::optional<std::vector<Tag>> read(std::span<const std::string> paths) {
        try {
            const size_t before = problems_.size();
            std::vector<Macro> found;
            for (const std::string& path : paths) Place{path}.attempt(problems_, [&] { survey(open(path), found); });
            if (problems_.size() > before) return std::nullopt;
            for (const Macro& macro : found) {
                if (!guarded_.contains(macro.place.file)) macros_.try_emplace(macro.name, macro);
            }
            for (const std::string& path : paths) {
                if (!included_.contains(path)) readWhole(path);
            }
            // Files that only include each other have not been read.
            for (const std::string& path : paths) {
                if (!visited_.contains(path) && !guarded_.contains(path)) readWhole(path);
            }
        } catch (const TooLarge& limit) {
            problems_.push_back(here_.problem(limit.what()));
            return std::nullopt;
        }
        return parser_.take();
    }

private:
    const File& open(const std::string& path) {
        if (const auto found = opened_.find(path); found != opened_.end()) return found->second;
        Result<Source> source = Source::fromBytes(path, files_.read(path));
        if (!source) problems_.push_back(source.problem());
        File& file = opened_[path] = {source ? std::move(*source) : Source{path}};
        file.lines = linesOf(file.source.text);
        return file;
    }

    void readWhole(const std::string& path) {
        const File& file = opened_.at(path);
        visited_.insert(path);
        active_ = {path};
        run(file.lines, {&file}, [this](std::string_view line, Place place) { parser_.add(line, std::move(place)); });
        parser_.endFile();
    }

    /// Beside the file that names it, or else from the game's folder.
    [[nodiscard]] std::string includedPath(const File& from, std::string_view line) const {
        const std::string_view name = withoutQuotes(trim(line.substr(std::string_view("#include").size())));
        if (name.empty()) raise("expected a file's name after #include");
        std::string beside = GameFiles::resolve(from.source.name, name);
        return !files_.has(beside) && files_.has(name) ? std::string(name) : beside;
    }

    /// Finds what a file includes, and the macros that no condition is around.
    void survey(const File& file, std::vector<Macro>& found) {
        if (!surveyed_.insert(&file).second) return;
        int conditions = 0;
        for (size_t i = 0; i < file.lines.size(); ++i) {
            const std::string_view directive = directiveOf(file.lines[i].text);
            conditions += directive.starts_with("if") ? 1 : directive == "endif" ? -1 : 0;
            // Any mistake is reported when the file is read.
            errorOf([&] {
                if (directive == "define") {
                    Macro macro = readMacro(file.lines, i, {&file});
                    if (conditions == 0) found.push_back(std::move(macro));
                } else if (directive == "include") {
                    const std::string path = includedPath(file, file.lines[i].text);
                    included_.insert(path);
                    if (conditions > 0) guarded_.insert(path);
                    if (files_.has(path) && !path.ends_with(".mwl")) survey(open(path), found);
                }
            });
        }
    }

    void define(const Macro& macro) {
        const Macro& known = macros_.try_emplace(macro.name, macro).first->second;
        if (known.body.data() != macro.body.data())
            problems_.push_back(here_.repeats(fmt::format("the macro {}", macro.name), known.place));
    }

    using Sink = std::function<void(std::string_view line, Place place)>;

    void run(std::span<const Line> lines, const Frame& frame, const Sink& sink) {
        struct Condition {
            bool holds;
            bool hadElse;
            const Line* line;
        };
        std::vector<Condition> conditions;
        for (size_t i = 0; i < lines.size(); ++i) {
            const Line& line = lines[i];
            const std::string_view directive = directiveOf(line.text);
            if (frame.via) spend(line.text.size() + 1);
            if (line.text.empty() || (line.text[0] == '#' && directive.empty())) continue;
            const bool live = std::ranges::all_of(conditions, &Condition::holds);
            here_ = frame.placeOf(line);
            const std::optional<std::string> why = errorOf([&] {
                if (directive.empty()) return live ? expandLine(line.text, frame, sink) : void();
                if (directive == "define") {
                    const Macro macro = readMacro(lines, i, frame);
                    return live ? define(macro) : void();
                }
                if (directive == "include") return live ? include(line, frame, sink) : void();
                if (directive.starts_with("if")) {
                    if (conditions.size() == nestingLimit)
                        throw TooLarge(fmt::format("conditions are nested more than {} deep", nestingLimit));
                    const std::string_view name = trim(line.text.substr(directive.size() + 1));
                    conditions.push_back({isDefined(name, frame) == (directive == "ifdef"), false, &line});
                    if (!isName(name)) raise("expected one name after #{}", directive);
                } else if (directive == "arg" || directive == "enddef") {
                    if (directive == "enddef" || !frame.arguments) raise("this #{} is in no #define", directive);
                } else if (conditions.empty() ||
                           (directive == "else" && std::exchange(conditions.back().hadElse, true))) {
                    raise("this #{} belongs to no #ifdef", directive);
                } else if (directive == "else") {
                    conditions.back().holds ^= true;
                } else {
                    conditions.pop_back();
                }
            });
            if (why) problems_.push_back(frame.placeOf(line).problem(*why));
            if (problems_.size() > problemLimit) throw TooLarge("there are too many mistakes to go on");
        }
        for (const Condition& open : conditions)
            problems_.push_back(frame.placeOf(*open.line).problem("this has no #endif"));
    }

    /// A parameter is defined if it was given a value.
    [[nodiscard]] bool isDefined(std::string_view name, const Frame& frame) const {
        const std::string* argument = argumentNamed(name, frame);
        return argument ? !argument->empty() : macros_.contains(name);
    }

    static const std::string* argumentNamed(std::string_view name, const Frame& frame) {
        for (size_t i = 0; frame.arguments && i < frame.arguments->size(); ++i) {
            if ((*frame.arguments)[i].first == name) return &(*frame.arguments)[i].second;
        }
        return nullptr;
    }

    void spend(u64 bytes) {
        if ((spent_ += bytes) > sizeLimit)
            throw TooLarge(
                fmt::format("macros and includes expand to more than {} MiB, which is the limit", sizeLimit >> 20));
    }

    /// Runs the lines of a macro or a file, which must not be among those that led here.
    void enter(const std::string& name, std::span<const Line> lines, const Frame& frame, const Sink& sink) {
        if (const auto again = std::ranges::find(active_, name); again != active_.end())
            throw TooLarge(fmt::format("this never ends: {} -> {}", fmt::join(again, active_.end(), " -> "), name));
        if (active_.size() > depthLimit)
            throw TooLarge(fmt::format("macros and includes are nested more than {} deep", depthLimit));
        // Using one costs more than its few letters.
        spend(64);
        active_.push_back(name);
        const Place resumed = here_;
        run(lines, frame, sink);
        here_ = resumed;
        active_.pop_back();
    }

    void include(const Line& line, const Frame& frame, const Sink& sink) {
        const std::string path = includedPath(*frame.file, line.text);
        const File& file = open(path);
        visited_.insert(path);
        enter(path, file.lines, {&file, std::make_shared<Place::Via>(Place::Via{"", here_})}, sink);
    }

    /// `use` is what is between the braces. False if it names no macro.
    bool useMacro(std::string_view use, const Frame& frame, const Sink& sink, size_t depth = 0) {
        const std::string_view name = use.substr(0, use.find_first_of(" \t\n"));
        const auto found = macros_.find(name);
        if (found == macros_.end() || argumentNamed(name, frame)) return false;
        const Macro& macro = found->second;
        const Arguments arguments = macro.bind(
            use.substr(name.size()), [&](std::string_view given) { return expandWithin(given, frame, depth + 1); });
        enter(std::string(name), macro.body,
            {macro.file, std::make_shared<Place::Via>(Place::Via{std::string(name), here_}), &arguments}, sink);
        return true;
    }

    /// Braces that name no parameter and no macro are kept, since they may be a text's placeholder.
    std::string expandWithin(std::string_view text, const Frame& frame, size_t depth = 0) {
        if (depth > depthLimit) throw TooLarge(fmt::format("macros are nested more than {} deep", depthLimit));
        std::string out;
        bool quoted = false;
        for (size_t at = 0; at < text.size(); ++at) {
            quoted ^= text[at] == '"';
            const std::string_view name = text[at] == '{'
                                              ? text.substr(at + 1, text.substr(at + 1, 256).find_first_of("{} \t\n"))
                                              : "";
            const std::string* argument = name.empty() ? nullptr : argumentNamed(name, frame);
            if (!argument && (name.empty() || !macros_.contains(name))) {
                out += text[at];
                continue;
            }
            const size_t closing = closingBrace(text, at);
            if (closing == std::string_view::npos) raise("this {{{} is never closed", name);
            std::string value = argument ? *argument : "";
            useMacro(
                text.substr(at + 1, closing - at - 1), frame,
                [&](std::string_view line, const Place&) { value.append(value.empty() ? "" : "\n").append(line); },
                depth);
            spend(value.size());
            out += quoted ? withoutQuotes(value) : value;
            at = closing;
        }
        return out;
    }

    void expandLine(std::string_view line, const Frame& frame, const Sink& sink) {
        if (line.find('{') == std::string_view::npos) return sink(line, here_);
        const bool isUse = line[0] == '{' && closingBrace(line, 0) == line.size() - 1;
        if (isUse && useMacro(line.substr(1, line.size() - 2), frame, sink)) return;
        const std::string expanded = expandWithin(line, frame);
        if (isUse && expanded.starts_with('{')) {
            std::vector<std::string_view> names;
            for (const auto& [name, macro] : macros_) names.push_back(name);
            const std::string_view name = line.substr(1, line.find_first_of(" \t\n}") - 1);
            raise("there is no macro {}{}", name, suggestion(name, names));
        }
        for (const Line& piece : linesOf(expanded)) {
            if (!piece.text.empty() && piece.text[0] != '#') sink(piece.text, here_);
        }
    }

    const GameFiles& files_;
    Diagnostics& problems_;
    Parser parser_;
    std::map<std::string, File> opened_;
    std::map<std::string_view, Macro> macros_;
    std::set<const File*> surveyed_;
    std::set<std::string> included_;
    std::set<std::string> guarded_; ///< Included under a condition.
    std::set<std::string> visited_;
    std::vector<std::string> active_;
    Place here_;
    u64 spent_ = 0;
};

} // namespace

std::optional<std::vector<Tag>> read(
    const GameFiles& files, std::span<const std::string> paths, Diagnostics& problems) {
    return Preprocessor(files, problems).read(paths);
}

} // namespace clew::mwl
