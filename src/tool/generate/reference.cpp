// What goes on which page of the reference.

#include "tool/commands.h"

#include "core/strings.h"
#include "player/console.h"
#include "sim/binding/generator.h"
#include "sim/binding/globals.h"
#include "sim/tasks/event.h"
#include "sim/things/thing.h"
#include "sim/tick.h"
#include "tool/generate/reference_writer.h"
#include "tool/testing/test_kit.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace clew {
namespace {

constexpr std::string_view referenceOpening = R"(# Reference

`clew reference` makes these pages from the engine's own descriptions. `{T}` is a list, and `T?` may be nil. An argument
that is a table of options, `Tags`, or a `Character` for the player may be left out too. A `Point` argument is two
numbers, a vector, a table with x and y, or a thing. A global's function takes `.` or `:`, though the Luau
types know only the first.

A name such as `thing` or `myTask` before a member stands for your own variable, and a module's name for what `require`
gave.
)";

/// One of the pages of what every game has.
struct Topic {
    std::string_view page;
    std::string_view title;
    std::string_view sections; ///< Its globals and modules.
    std::vector<const Type*> types;
};

void writeTopics(ReferenceWriter& writer, const Api& api, size_t classCount) {
    const Topic topics[] = {
        {"values", "Values", "",
            {&Color::describe(), &Vec2::describe(), &Rect::describe(), &Cell::describe(), &Tags::describe(),
                &Text::describe(), &Condition::describe()}},
        {"things", "Things", "things", {&Thing::describe()}},
        {"kinds", "Kinds of thing", "", {}},
        {"view", "Camera, screen and effects", "camera screen @clew/effects", {}},
        {"input", "Input", "input", {}},
        {"sound", "Sound", "sound", {}},
        {"tasks", "Time, tasks and events", "time task",
            {&Task::describe(), &Event::describe(), &Scope::describe(), &Step::describe()}},
        {"text", "Text and translation", "i18n", {api.findObjectType("Ladder")}},
        // It also has all that no other page takes.
        {"game", "State, stages, saves and settings", "", {&Generator::describe()}},
    };
    const auto pageOf = [&](const Class& each) -> std::string_view {
        for (const Topic& topic : topics) {
            if (std::ranges::count(splitWords(topic.sections), each.name) > 0) return topic.page;
        }
        return each.part ? "kinds" : "game";
    };
    for (const Topic& topic : topics) {
        for (const Type* type : topic.types) writer.claim(topic.page, *type);
    }
    for (const Topic& topic : topics) {
        writer.begin(topic.page, topic.title);
        if (topic.page == "values") writer.conversions();
        if (topic.page == "tasks") writer.functions(api.functions);
        for (const Class& each : std::span(api.classes).first(classCount)) {
            if (pageOf(each) == topic.page) writer.section(each);
        }
        if (topic.page == "input")
            writer.text() += fmt::format("\n## Keys and buttons\n\n`{}`\n", fmt::join(Control::names(), "` `"));
        if (topic.page == "game") {
            for (const Type* type : api.constructed) writer.nameOf(*type);
        }
        writer.end();
    }
}

void writeTags(ReferenceWriter& writer) {
    writer.begin("mwl", "MWL tags");
    writer.pages.back().contents.emplace_back("`data`");
    writer.text() += "\nScripts read the game's MWL from `data`, as frozen tables: `data.item.sword` is the `[item]` "
                     "whose id is `sword`. A kit's tags are on its own page.\n";
    writer.tags(Content::describe());
    writer.text() += "\n## Tags that scripts read from `data`\n\n| | |\n| --- | --- |\n";
    writer.schemas(standardSchemas());
    writer.end();
}

std::vector<ReferenceWriter::Page> referencePages(Kits kits) {
    /// How much the Api held before a kit was declared.
    struct Mark {
        size_t classes = 0;
        size_t mentioned = 0;
    };
    luawe::Program program;
    Api api(program);
    declareGlobals(api);
    kits.push_back(&testKit());
    std::vector<Mark> marks = {{api.classes.size(), api.mentioned.size()}};
    for (const Kit* kit : kits) {
        kit->declare(api);
        marks.push_back({api.classes.size(), api.mentioned.size()});
    }

    ReferenceWriter writer(api);
    writeTopics(writer, api, marks[0].classes);
    writeTags(writer);
    for (size_t i = 0; i < kits.size(); ++i) {
        const auto& traits = kits[i]->traits;
        writer.begin(traits.name, kits[i] == &testKit() ? "In tests"
                                  : traits.always       ? "Widgets"
                                                        : fmt::format("The {} kit", traits.name));
        for (size_t at = marks[i].classes; at < marks[i + 1].classes; ++at) writer.section(api.classes[at]);
        for (size_t at = marks[i].mentioned; at < marks[i + 1].mentioned; ++at) writer.nameOf(*api.mentioned[at]);
        for (const std::string_view module : traits.modules()) {
            if (!module.empty()) writer.script(module, kits[i]->script(module));
        }
        if (traits.content) writer.tags(*traits.content);
        for (const Type* type : traits.innerTags) writer.tag(type->name.substr(type->name.find('.') + 1), *type);
        writer.end();
    }
    return writer.pages;
}

void writeReferenceFiles(const std::vector<ReferenceWriter::Page>& pages, const Path& folder) {
    std::error_code ignored;
    create_directories(folder / "reference", ignored);
    std::string index = fmt::format("{}\n| page | has |\n| --- | --- |\n", referenceOpening);
    for (const ReferenceWriter::Page& page : pages) {
        const std::string file = fmt::format("reference/{}.md", page.name);
        index += fmt::format("| [{}]({}) | {} |\n", page.title, file, fmt::join(page.contents, ", "));
        writeFile(folder / Path(file),
            fmt::format("# {}\n\nA page of [the reference](../reference.md), which `clew reference` writes.\n{}{}",
                page.title, page.body,
                page.links.empty() ? ""
                                   : fmt::format("\n## Types on other pages\n\n{}\n", fmt::join(page.links, ", "))));
    }
    writeFile(folder / "reference.md", index);
}

} // namespace

Exit writeReference(const Tool& tool, const Path& folder) {
    const std::vector<ReferenceWriter::Page> pages = referencePages(tool.kits);
    if (folder.empty()) {
        fmt::print("{}", referenceOpening);
        for (const ReferenceWriter::Page& page : pages) fmt::print("\n# {}\n{}", page.title, page.body);
        return Success;
    }
    Console console;
    console.about(folder, [&] { writeReferenceFiles(pages, folder); });
    return console.status();
}

} // namespace clew
