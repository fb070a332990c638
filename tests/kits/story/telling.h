#pragma once

#include "support/playing.h"

namespace clew::testing {

/// The node Start. The body's first line is the file's third.
inline std::string startNode(std::string_view body) { return fmt::format("title: Start\n---\n{}\n===\n", body); }

/// A main script that prints a story as it runs, and gives each question the next of `choices`, or else the first.
inline std::string printingHost(std::string_view choices = "", std::string_view rest = "story.run()") {
    return fmt::format(R"(local story = require("@clew/story")
local choices = {{ {} }}
story.presenter = {{
    line = function(line) print((line.speaker and `[{{line.speaker}}] ` or "") .. story.plain(line.text)) end,
    options = function(options)
        for _, each in options do print((each.available and "-> " or "-x ") .. story.plain(each.text)) end
        return table.remove(choices, 1) or 1
    end,
}}
{})",
        choices, rest);
}

/// What a story prints, and then its errors.
inline std::string told(const std::string& yarn, const std::string& host = printingHost()) {
    Playing playing(Files{{"main.luau", host}, {"story.yarn", yarn}});
    playing.run(2);
    return playing.printed + playing.errors;
}

} // namespace clew::testing
