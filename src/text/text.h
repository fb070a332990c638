#pragma once

#include "core/describe/type.h"

namespace clew {

struct Content;
struct World;

/// Words for the player. They are put into a language only as they are shown, so all change when the language does.
struct Text {
    struct Translation {
        std::string language;
        std::vector<std::string> forms; ///< One, or one for each plural form of the language, in gettext's order.
        std::string voice;
        static const Type& describe();
    };
    struct Value;

    std::string source; ///< In the game's own language. CatalogFiles know the text by this and its context.
    std::vector<Translation> translations;
    std::vector<Value> values; ///< For its placeholders. `count` also chooses the plural form.
    std::string plural;
    std::string context;
    std::string line;     ///< An id that outlives changes to its wording.
    bool literal = false; ///< It is someone's own words: never translated, and never read as markup.

    static Text verbatim(std::string words);
    /// If it has only translations, makes that of the game's language, or else the first, its source.
    void takeSourceFrom(std::string_view language);
    /// A copy with one more value.
    [[nodiscard]] Text with(std::string name, Text value) const;
    [[nodiscard]] Text with(std::string name, double value) const;
    [[nodiscard]] bool empty() const { return source.empty() && translations.empty(); }
    /// Its `line`, or else one made from its context and source. Its recordings are voice/LANGUAGE/ID.ogg.
    [[nodiscard]] std::string id() const;
    static const Type& describe();
};

struct Text::Value {
    std::string name;
    std::optional<double> number;
    Text text;
    static const Type& describe();
};

/// A Text in one language.
struct Words {
    std::string text;
    std::string language; ///< The one that it was found in.
    bool isMarkup = false;
};

/// Puts texts into one language. For "pt-BR" it tries that, "pt", any other kind of "pt", and then the game's own.
struct Translator {
    const Content& content;
    std::string_view language;
    /// For {action:NAME}: adds what the player of that World presses. False if there is no such action.
    bool (*appendPrompt)(std::string& out, const World& world, std::string_view actions, bool asMarkup) = nullptr;
    const World* world = nullptr;

    /// With its values filled in. As markup, they are escaped.
    [[nodiscard]] Words operator()(const Text& text, bool asMarkup = false) const;
    /// The same, in the storage that `words` has already.
    void write(Words& words, const Text& text, bool asMarkup = false) const;
    /// The recording that goes with those words, or an empty name.
    [[nodiscard]] std::string voiceOf(const Text& text) const;
    /// Whether a catalogue has words for that key, in this language or the game's own.
    [[nodiscard]] bool knows(const std::string& key) const;
    /// Only fills the placeholders. One with no value or an unusable spec stays as it was typed.
    [[nodiscard]] std::string fill(std::string_view frame, std::span<const Text::Value> values, bool asMarkup = false,
        bool isolates = false) const;
};

} // namespace clew
