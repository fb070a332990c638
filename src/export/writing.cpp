#include "export/writing.h"

#include "core/describe.h"
#include "core/strings.h"
#include "luawe/compiler/lexer.h"
#include "text/casing.h"

namespace clew {

namespace {

constexpr std::string_view owners = "utf8 string ui input buffer";
constexpr std::string_view makers = "char entry typed typing pack readstring writeu8";

/// Whether a script gives one of the owners another name, or hands it to a function.
bool passesOnAnOwner(const luawe::Chunk& script) {
    return std::ranges::any_of(script.builtins, [&](const luawe::Mention& each) {
        const size_t next = script.source.text.find_first_not_of(" \t\n", each.at + each.text.size());
        return isAmong(each.text, owners) && (next == std::string::npos || script.source.text[next] != '.');
    });
}

/// Whether a script takes typed text, or makes characters from numbers.
bool makesAnyCharacter(const luawe::Chunk& script) {
    if (script.source.name.empty()) return false;
    std::string_view before;
    for (luawe::Lexer lexer(script.source.text); lexer.token().kind != luawe::Token::Kind::End;) {
        const luawe::Token token = lexer.take();
        const std::string_view owner = std::exchange(before, token.spelling == "." ? before : token.spelling);
        const bool isFormat = token.kind == luawe::Token::Kind::String &&
                              (token.text.find("%c") != std::string::npos ||
                                  token.text.find(":c}") != std::string::npos);
        const bool isPassedOn = token.spelling == "utf8" && lexer.token().spelling != ".";
        if (isFormat || isPassedOn || (isAmong(owner, owners) && isAmong(token.spelling, makers))) return true;
    }
    return false;
}

} // namespace

void Writing::add(std::string_view text, bool isCased) {
    if (text.starts_with('@')) fontNames.emplace(text);
    // A script may change its case.
    if (!isCased && std::ranges::any_of(text, [](char c) { return (c & 0x80) != 0; })) {
        add(upperCased(text, "en"), true);
        add(lowerCased(text, "en"), true);
    }
    for (size_t at = 0; at < text.size();) {
        if (const char32_t character = decodeUtf8(text, at).value_or(0); character > 0x7F) characters.insert(character);
    }
}

void Writing::add(const Type& type, const void* object) {
    if (type.form == Form::String) add(*static_cast<const std::string*>(object));
    for (size_t i = 0; type.form == Form::List && type.element().form > Form::Number && i < type.list.size(object); ++i)
        add(type.element(), type.elementOf(object, i));
    for (const Field& field : type.fields) {
        if (field.saved()) add(field.type(), field.in(object));
    }
}

Writing::Writing(const Content& content) {
    const auto each = [&](const auto&... parts) { (add(typeOf<std::remove_cvref_t<decltype(parts)>>(), &parts), ...); };
    each(content.manifest, content.kitTags, content.maps, content.catalogs, content.sounds);
    bool namesAMaker = false;
    for (const luawe::Chunk& script : content.scripts) {
        isOpen |= makesAnyCharacter(script);
        for (const luawe::Constant& constant : script.constants) {
            add(constant.text);
            namesAMaker |= isAmong(std::string_view(constant.text).substr(constant.text.rfind('.') + 1), makers);
        }
    }
    isOpen |= namesAMaker && std::ranges::any_of(content.scripts, passesOnAnOwner);
}

} // namespace clew
