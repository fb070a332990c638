#pragma once

#include "content/mwl/schema.h"
#include "sim/binding/api.h"

#include <set>

namespace clew {

/// Puts descriptions on pages of Markdown. A type is described once, on the page that claims it or first names it.
class ReferenceWriter {
public:
    struct Page {
        std::string name; ///< Of its file.
        std::string title;
        std::string body;
        std::vector<std::string> contents; ///< Its globals, modules, kinds and main types.
        std::set<std::string> links;       ///< To the types that it names and another page describes.
    };

    explicit ReferenceWriter(const Api& api) : api_(api) {}

    /// Has that page describe the type, and list it among its contents.
    void claim(std::string_view page, const Type& type);
    void begin(std::string_view name, std::string_view title);
    /// Describes the page's types.
    void end();
    std::string& text() { return pages.back().body; }

    void section(const Class& each);
    void functions(const std::deque<Function>& list);
    /// A module that is written in Luawe: its functions' own lines, and the comments above them.
    void script(std::string_view name, std::string_view source);
    void tags(const Type& holder);
    void tag(std::string_view name, const Type& type);
    void schemas(const Schemas& tags, const std::string& outer = "");
    /// The types that scripts write in ways of their own.
    void conversions();
    std::string nameOf(const Type& type);

    std::vector<Page> pages;

private:
    struct Home {
        const Type* type = nullptr;
        std::string page;
        bool isClaimed = false;
    };

    /// What a script writes before a type's members. Constructors with none are out of its reach.
    struct Prefixes {
        std::string field;
        std::string method;
        std::string constructor;
    };

    [[nodiscard]] std::string variableFor(const Type& type) const;
    [[nodiscard]] Prefixes prefixesOf(const Type& type) const;
    std::string resultOf(const Function& function);
    void heading(const std::string& title);
    void row(const Function& function, std::string_view prefix);
    void members(const Type& type, const Prefixes& prefixes);
    void noteSample(std::string_view function);
    void writeSamples();

    const Api& api_;
    std::vector<Home> homes_;
    std::vector<const Type*> tags_; ///< Those that are described once, as the tag of their name.
    std::string samples_;           ///< Of the functions in the table that is being written.
};

} // namespace clew
