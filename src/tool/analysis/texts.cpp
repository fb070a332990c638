#include "tool/analysis/texts.h"

#include "core/strings.h"
#include "sim/input/prompts.h"
#include "text/sentences.h"
#include "text/speakers.h"
#include "tool/analysis/recordings.h"
#include "tool/analysis/script_texts.h"
#include "tool/story/findings.h"

namespace clew {
namespace {

const Schema* schemaOf(const Schemas& all, const Schema* outer, const std::string& name) {
    if (outer && outer->own.contains(name)) return &outer->own.find(name)->second;
    const auto found = all.find(outer && outer->opaque ? "*" : name);
    return found == all.end() ? nullptr : &found->second;
}

void findInTag(const Schemas& all, const Schema* outer, const Tag& tag, std::vector<FoundText>& found) {
    const Schema* schema = schemaOf(all, outer, tag.name);
    for (const Attribute& each : tag.attributes) {
        const Rule* rule = schema ? schema->find(each.key) : nullptr;
        if (!each.translatable && !(rule && rule->type == "text")) continue;
        for (const std::string_view words :
            rule && rule->list ? splitWords(each.value, ",") : std::vector<std::string_view>{each.value}) {
            if (!words.empty())
                found.push_back(
                    {{std::string(words)}, each.place, std::string(each.key == "speaker" ? "" : tag["speaker"])});
        }
    }
    for (const Tag& child : tag.children) findInTag(all, schema, child, found);
}

/// A speaker gets a line of their own if its words are used by another too, or if they have had one before.
void separateSpeakers(const Content& content, const std::set<std::string>& cast, std::vector<FoundText>& found) {
    std::map<std::string, std::set<std::string_view>> users;
    for (const FoundText& each : found) {
        if (each.text.context.empty()) users[each.text.source].insert(each.speaker);
    }
    const Recordings recordings = recordingsOf(content);
    for (FoundText& each : found) {
        if (!cast.contains(each.speaker)) continue;
        Text own = spokenBy(each.speaker, each.text);
        const auto knowsIt = [&](const Catalog& catalog) { return catalog.find(own.context, own.source) != nullptr; };
        if (users[own.source].size() > 1 || recordings.contains(own.id()) ||
            std::ranges::any_of(content.catalogs, knowsIt))
            each.text = std::move(own);
    }
}

} // namespace

std::vector<FoundText> findTexts(const Game& game) {
    const Content& content = game.content;
    std::vector<FoundText> found;
    if (content.manifest.translatesTitle) found.push_back({{content.manifest.title}, content.manifest.place});
    for (const SoundSpec& sound : content.sounds) {
        if (!sound.caption.empty()) found.push_back({{sound.caption}, sound.place});
    }
    std::set<std::string> cast;
    findTextsInScripts(game, found, cast);
    const size_t inScripts = found.size();
    findTextsInStory(content, found);
    for (const Tag& tag : content.kitTags) findInTag(game.definitions.schemas, nullptr, tag, found);
    for (const FoundText& each : std::span(found).subspan(inScripts)) cast.insert(each.speaker);
    separateSpeakers(content, cast, found);
    return found;
}

std::vector<Text> sentencesOf(const Game& game) {
    std::vector<Text> texts;
    const auto add = [&](std::span<const Sentence> sentences) {
        for (const Sentence& each : sentences) {
            if (std::ranges::count(texts, each[0], &Text::source) == 0) texts.push_back(sentence(each[0]));
        }
    };
    add(engineSentences());
    for (const Kit* kit : game.kits) {
        add(kit->traits.sentences);
        if (game.content.isRequired(kit->traits.module)) add(kit->traits.moduleSentences);
        if (game.content.isRequired(kit->traits.genreModule)) add(kit->traits.genreSentences);
    }
    for (const Action& action : game.content.actions) {
        const Text title = titleOf(action);
        if (hasButton(game.content, action) && std::ranges::count(texts, title.source, &Text::source) == 0)
            texts.push_back(title);
    }
    return texts;
}

} // namespace clew
