#pragma once

// Edits of an MWL file that change only the lines that they must, so its comments, macros and layout stay.

#include "core/base.h"

#include <optional>
#include <span>
#include <vector>

namespace clew::editor {

/// Where a tag is written. Its offsets are in the file's text, and take in whole lines.
struct WrittenTag {
    struct Attribute {
        std::string key;
        std::string value;
        bool translatable = false;
        size_t begin = 0;
        size_t valueBegin = 0;
        size_t end = 0;
    };

    std::string name;
    u32 line = 0;
    std::string indent;
    size_t begin = 0;
    size_t attributesEnd = 0; ///< Where another attribute would go.
    size_t closing = 0;
    size_t end = 0;
    std::vector<Attribute> attributes;
    std::vector<WrittenTag> children;

    /// The file, as a tag with no name. What is inside a #define is left out.
    static WrittenTag of(std::string_view text);
    /// By its position among the children at each depth, or null.
    [[nodiscard]] const WrittenTag* at(std::span<const u32> path) const;
    [[nodiscard]] std::optional<std::vector<u32>> pathToLine(u32 wanted) const;
    [[nodiscard]] const Attribute* find(std::string_view key) const;
    /// Empty if there is no such attribute.
    [[nodiscard]] std::string operator[](std::string_view key) const { return find(key) ? find(key)->value : ""; }
};

using Attributes = std::vector<std::pair<std::string, std::string>>;

// Each of these takes the text that its tag was found in.
/// With no value, the attribute is taken out.
std::string withAttribute(
    std::string text, const WrittenTag& tag, std::string_view key, const std::optional<std::string>& value);
/// As the last of its children.
std::string withChild(std::string text, const WrittenTag& parent, std::string_view name, const Attributes& attributes);
std::string withCopy(std::string text, const WrittenTag& parent, const WrittenTag& child);
std::string without(std::string text, const WrittenTag& tag);

/// Rounded to what a hand can have meant.
std::string numberText(double number);

} // namespace clew::editor
