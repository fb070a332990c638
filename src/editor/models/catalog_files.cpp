#include "editor/models/catalog_files.h"

#include "import/imported.h"
#include "text/markup.h"
#include "tool/analysis/texts.h"
#include "tool/analysis/translations.h"

#include <algorithm>

namespace clew::editor {
namespace {

/// The lines around one, up to the blank ones.
std::pair<size_t, size_t> paragraphAt(std::string_view text, u32 line) {
    size_t at = 0;
    for (u32 i = 1; i < line; ++i) at = text.find('\n', at) + 1;
    const size_t before = text.substr(0, at).rfind("\n\n");
    const size_t after = text.find("\n\n", at);
    return {
        before == std::string_view::npos ? 0 : before + 2, after == std::string_view::npos ? text.size() : after + 1};
}

} // namespace

void CatalogFiles::follow() {
    const bool isNewGame = std::exchange(generation_, workspace_.generation) != workspace_.generation &&
                           workspace_.game;
    if (std::exchange(revision_, workspace_.documents.revision()) == revision_ && !isNewGame && !languages.empty())
        return;
    languages.clear();
    for (const std::string& path : workspace_.paths) {
        if (!path.ends_with(".po") || path.starts_with("tests/")) continue;
        try {
            const std::vector<po::Entry> entries = po::read({path, workspace_.documents.text(path)});
            const Catalog catalog = po::compile(path, entries);
            Language& language = languages.emplace_back(Language{catalog.language, path, catalog.plural.forms});
            for (const po::Entry& entry : entries) {
                if (!entry.obsolete && !entry.key().empty()) language.entries[entry.key()] = entry;
            }
        } catch (const Misread&) { // NOLINT(bugprone-empty-catch): it is among the game's problems.
        }
    }
    if (!isNewGame) return;

    rows.clear();
    std::set<std::string> seen;
    const auto add = [&](Row row) {
        if (seen.insert(row.key()).second) rows.push_back(std::move(row));
    };
    for (const FoundText& each : findTexts(*workspace_.game))
        add({each.text, fmt::format("{}:{}{}", each.place.file, each.place.line,
                            each.speaker.empty() ? "" : ", said by " + each.speaker)});
    for (const Language& language : languages) {
        for (const auto& [key, entry] : language.entries)
            add({{.source = entry.source, .plural = entry.plural, .context = entry.context}, language.file});
    }
}

bool CatalogFiles::isInPlace(const Row& row, const Language& language) {
    return std::ranges::count(row.text.translations, language.tag, &Text::Translation::language) > 0;
}

std::vector<std::string> CatalogFiles::formsOf(const Row& row, const Language& language) {
    std::vector<std::string> forms;
    if (const auto found = language.entries.find(row.key()); found != language.entries.end())
        forms = found->second.forms;
    if (isInPlace(row, language))
        forms = std::ranges::find(row.text.translations, language.tag, &Text::Translation::language)->forms;
    forms.resize(row.text.plural.empty() ? 1 : language.pluralForms);
    return forms;
}

std::string CatalogFiles::baseOf(const Row& row) const {
    const auto own = std::ranges::find(languages, workspace_.shown->content.manifest.language, &Language::tag);
    const std::string words = own == languages.end() ? "" : formsOf(row, *own).back();
    return !words.empty() ? words : row.text.plural.empty() ? row.text.source : row.text.plural;
}

std::string CatalogFiles::faultIn(const Row& row, const Language& language, size_t form) const {
    const std::vector<std::string> forms = formsOf(row, language);
    if (forms[form].empty()) return {};
    const Content& content = workspace_.shown->content;
    for (const Styled::Cue& cue : Styled::fromMarkup(forms[form]).cues) {
        if (!content.has(AssetKind::Sound, cue.sound)) return content.missing(AssetKind::Sound, cue.sound);
    }
    return differenceInPlaceholders(baseOf(row), forms[form], form + 1 < forms.size());
}

void CatalogFiles::translate(const Row& row, const Language& language, size_t form, const std::string& words) {
    std::string text = workspace_.documents.text(language.file);
    const auto found = language.entries.find(row.key());
    po::Entry entry = found != language.entries.end()
                          ? found->second
                          : po::Entry{
                                .context = row.text.context, .source = row.text.source, .plural = row.text.plural};
    entry.forms = formsOf(row, language);
    entry.forms[form] = words;
    // Whoever types in it has agreed to it.
    for (std::string& comment : entry.comments) {
        if (const size_t flag = comment.find(", fuzzy"); comment.starts_with("#,") && flag != std::string::npos)
            comment.erase(flag, 7);
    }
    std::erase(entry.comments, "#");

    if (entry.line == 0) {
        text += (text.ends_with('\n') ? "\n" : "\n\n") + po::write({entry});
    } else {
        const auto [begin, end] = paragraphAt(text, entry.line);
        std::vector<po::Entry> neighbours = po::read({language.file, text.substr(begin, end - begin)});
        std::ranges::replace_if(
            neighbours, [&](const po::Entry& each) { return !each.obsolete && each.key() == entry.key(); }, entry);
        text.replace(begin, end - begin, po::write(neighbours));
    }
    workspace_.documents.edit(language.file, std::move(text), language.file + row.key());
}

void CatalogFiles::addLanguage(const std::string& typed) {
    const std::string tag = languageTag(typed);
    const std::string file = fmt::format("locale/{}.po", tag);
    if (std::ranges::count(languages, tag, &Language::tag) > 0 || workspace_.documents.exists(file))
        raise("the game has a catalogue for {} already", tag);
    workspace_.documents.edit(file, po::write({po::headerFor(workspace_.shown->content.manifest.id, tag)}));
}

} // namespace clew::editor
