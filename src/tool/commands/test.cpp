#include "desktop/output.h"
#include "tool/analysis/against.h"
#include "tool/commands.h"

#include "core/strings.h"
#include "session/parts.h"
#include "session/session.h"
#include "tool/testing/cases.h"
#include "tool/testing/rerecord.h"

#include "solver/walkthrough.h"
#include <algorithm>
#include <chrono>

namespace clew {
namespace {

constexpr i64 caseLimit = i64{10} * 60 * ticksPerSecond;
/// A loaded save must also go on without an error.
constexpr i64 ticksAfterLoading = i64{2} * ticksPerSecond;
constexpr i64 savesOfARecording = 4;

struct Verdict {
    std::string file;
    std::string name;
    double seconds = 0;
    std::string printed;
    Diagnostics errors;
};

class TestRun {
public:
    TestRun(Project& project, const TestFlags& flags) : project_(project), flags_(flags) {}

    /// `tested` has the test scripts linked in, and so is not the game that a recording or a save was made in.
    void runAll(const std::shared_ptr<const Game>& game, const std::shared_ptr<const Game>& tested) {
        for (const std::string& path : project_.files->paths) {
            if (!path.starts_with("tests/")) continue;
            if (path.ends_with(".luau")) runScript(tested, path);
            if (path.ends_with(".input")) attempt(path, "", [&](Verdict& verdict) { replay(game, verdict); });
            if (path.ends_with(".walkthrough")) attempt(path, "", [&](Verdict& verdict) { walkThrough(verdict); });
            if (path.ends_with(".save")) attempt(path, "", [&](Verdict& verdict) { loadSave(game, verdict); });
        }
    }

    [[nodiscard]] size_t failures() const {
        return std::ranges::count_if(verdicts_, [](const Verdict& verdict) { return !verdict.errors.empty(); });
    }
    [[nodiscard]] size_t passes() const { return verdicts_.size() - failures(); }

    [[nodiscard]] std::string junit(std::string_view suite) const {
        std::string out = fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n<testsuite "
                                      "name=\"{}\" tests=\"{}\" failures=\"{}\">\n",
            escapeXml(suite), verdicts_.size(), failures());
        for (const Verdict& verdict : verdicts_) {
            out += fmt::format(R"(  <testcase classname="{}" name="{}" time="{:.3f}">)", escapeXml(verdict.file),
                escapeXml(verdict.name.empty() ? verdict.file : verdict.name), verdict.seconds);
            if (!verdict.errors.empty())
                out += fmt::format(R"(<failure message="{}">{}</failure>)", escapeXml(verdict.errors[0].message),
                    escapeXml(project_.console.text(verdict.errors[0])));
            if (!verdict.printed.empty()) out += fmt::format("<system-out>{}</system-out>", escapeXml(verdict.printed));
            out += "</testcase>\n";
        }
        return out + "</testsuite>\n</testsuites>\n";
    }

private:
    void attempt(const std::string& file, const std::string& name, const std::function<void(Verdict&)>& test) {
        const std::string title = name.empty() ? file : fmt::format("{}: {}", file, name);
        if (title.find(flags_.filter) == std::string::npos) return;
        Verdict verdict{file, name};
        const auto began = std::chrono::steady_clock::now();
        if (std::optional<std::string> why = errorOf([&] { test(verdict); }))
            verdict.errors.push_back({.message = std::move(*why)});
        verdict.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
        for (Diagnostic& error : verdict.errors) {
            if (error.file.empty()) error.file = file;
        }
        if (!verdict.errors.empty()) {
            fmt::print("FAILED {}\n{}", title, verdict.printed);
            project_.console.error(verdict.errors[0]);
        }
        verdicts_.push_back(std::move(verdict));
    }

    Requests advance(Session& session, Verdict& verdict, const Input& input = {}) {
        Requests requests = session.advance(input);
        verdict.printed += requests.printed;
        verdict.errors = requests.errors;
        for (Diagnostic& warning : requests.warnings) {
            if (warning.file.empty()) warning.file = verdict.file;
        }
        project_.console.warnings(requests.warnings);
        return requests;
    }

    void runScript(const std::shared_ptr<const Game>& game, const std::string& path) {
        Session listing(game, {.prepare = choosingCase(path, std::nullopt)});
        Verdict listed;
        advance(listing, listed);
        if (!listed.errors.empty()) return attempt(path, "", [&](Verdict& verdict) { verdict.errors = listed.errors; });
        const std::vector<std::string>& cases = listing.world().play.kit<Testing>().cases;
        for (u32 i = 0; i < cases.size(); ++i)
            attempt(path, cases[i], [&](Verdict& verdict) { runCase(game, i, verdict); });
    }

    void runCase(const std::shared_ptr<const Game>& game, u32 index, Verdict& verdict) {
        Session session(game, {.prepare = choosingCase(verdict.file, index)});
        const World& world = session.world();
        CaseRun run;
        for (bool running = true; running && verdict.errors.empty();) {
            if (world.run.tick == caseLimit)
                return verdict.errors.push_back(game->program.problemAt(world.play.kit<Testing>().site,
                    "this case is still running after ten minutes of play, which is the limit"));
            run.note(advance(session, verdict, run.inputFor(world)));
            running = !CaseRun::isOver(world);
        }
        if (flags_.record.empty()) return;
        // Whatever plays the file answers the game's requests itself.
        Recording pressed{.lines = session.recording().lines, .end = world.run.tick};
        std::erase_if(pressed.lines, [](const auto& line) { return line.event.kind >= InputEvent::Kind::Saved; });
        writeOutput(flags_.record, Output::InputFile, pressed.text());
    }

    void replay(const std::shared_ptr<const Game>& game, Verdict& verdict) {
        Result<Recording> recording = Recording::read(verdict.file, project_.files->read(verdict.file), game->content);
        if (!recording) return verdict.errors.push_back(recording.problem());
        const bool wasRecorded = recording->recorded;
        const bool updates = flags_.update && wasRecorded;
        const i64 length = recording->length();
        if (updates) {
            recording->expectsAll = false;
            recording->checks.clear();
            std::erase_if(recording->expectations,
                [&](const auto& each) { return each.tick == length && !isWrittenByHand(each); });
        }

        Session session(game, {.seed = recording->seed.value_or(0), .replay = *recording, .hashes = updates});
        while (session.world().run.tick < length && verdict.errors.empty()) advance(session, verdict);
        if (updates && verdict.errors.empty()) {
            const Source old = *Source::fromBytes(verdict.file, project_.files->read(verdict.file));
            writeFile(project_.folder / verdict.file, rerecorded(old.text, session.recording(), game->content));
        }
        if (flags_.keepsSaves && verdict.errors.empty()) keepSaves(game, verdict.file, *recording);
        if (wasRecorded && !updates && !verdict.errors.empty() && verdict.errors[0].line == 0)
            verdict.errors[0].notes.emplace_back(
                "if the game was meant to change, 'clew test --update' records it anew");
    }

    /// Those of other versions stay, since they are the ones worth testing.
    void keepSaves(const std::shared_ptr<const Game>& game, const std::string& file, const Recording& recording) const {
        const Path folder = project_.folder / "tests/saves" /
                            fmt::format("{}-{:08x}", game->content.manifest.version, static_cast<u32>(game->edition));
        FolderStore store(folder);
        sampleRecording(game, recording, savesOfARecording, [&](const World& world) {
            bool isNew = false;
            store.write(fmt::format("{}-{}.save", Path(file).stem().string(), world.run.tick),
                withoutSharedParts(store, save(world), isNew));
        });
        fmt::print("kept saves from {} in {}\n", file, folder.string());
    }

    void walkThrough(Verdict& verdict) {
        const std::shared_ptr<const Game> game = project_.import();
        Result<Source> source = Source::fromBytes(verdict.file, project_.files->read(verdict.file));
        if (!game) raise("the game cannot be made");
        if (std::optional<Diagnostic> fault = source ? solver::playWalkthrough(game, *source) : source.problem())
            verdict.errors.push_back(std::move(*fault));
    }

    void loadSave(const std::shared_ptr<const Game>& game, Verdict& verdict) {
        const Loaded loaded = load(game, readSaveFile(project_.folder / verdict.file));
        if (std::optional<Diagnostic> setback = setbackIn(loaded)) return verdict.errors.push_back(std::move(*setback));
        Diagnostics remarks = loaded.leftovers;
        std::ranges::copy(loaded.warnings, std::back_inserter(remarks));
        for (Diagnostic& each : std::span(remarks).first(loaded.leftovers.size()))
            each.notes.push_back(fmt::format("in the game as {} has it", verdict.file));
        project_.console.warnings(remarks);

        Session session(game, {.save = save(loaded.world)});
        for (i64 i = 0; i < ticksAfterLoading && verdict.errors.empty(); ++i) advance(session, verdict);
    }

    Project& project_;
    const TestFlags& flags_;
    std::vector<Verdict> verdicts_;
};

} // namespace

Exit testGame(const Tool& tool, const Path& game, const TestFlags& flags) {
    Project project(tool, game);
    const std::shared_ptr<const Game> plain = project.import();
    const std::shared_ptr<const Game> tested = plain ? project.import(
                                                           {.game = {.extraKits = {&testKit()}}, .withTests = true})
                                                     : nullptr;
    project.console.about(flags.record, [&] { checkOutput(flags.record, Output::InputFile); });
    project.console.about(flags.junit, [&] { checkOutput(flags.junit, Output::TestReport); });
    if (!tested || project.console.status() != Success) return Fault;

    TestRun run(project, flags);
    run.runAll(plain, tested);
    if (run.passes() + run.failures() == 0)
        project.console.error({.file = "tests",
            .message = flags.filter.empty() ? "there is no case, .input recording, .walkthrough or .save here"
                                            : "no test's name holds the filter"});
    if (!flags.junit.empty())
        project.console.about(
            flags.junit, [&] { writeOutput(flags.junit, Output::TestReport, run.junit(plain->content.manifest.id)); });
    fmt::print("{} passed, {} failed\n", run.passes(), run.failures());
    return project.console.status();
}

} // namespace clew
