#include "text/fonts.h"

#include "content/content.h"
#include "core/maths.h"
#include "core/strings.h"

#include <atomic>
#include <mutex>

namespace clew {
namespace {

std::atomic<u64> shelfSerials;

/// OpenType's bits for the four ways of writing Han characters.
constexpr u32 japanesePage = 1 << 17;
constexpr u32 simplifiedPage = 1 << 18;
constexpr u32 koreanPage = 1 << 19;
constexpr u32 traditionalPage = 1 << 20;

u32 codePageOf(std::string_view language) {
    if (baseLanguage(language) == "zh")
        return closeness(language, "zh-Hant") > closeness(language, "zh-Hans") ? traditionalPage : simplifiedPage;
    return baseLanguage(language) == "ja" ? japanesePage : baseLanguage(language) == "ko" ? koreanPage : 0;
}

} // namespace

struct Fonts::Shelf {
    const Content& content;
    std::vector<std::string> own;
    std::once_flag listed;
    std::mutex mutex;
    std::map<std::string, Font, std::less<>> open;

    const Font* find(std::string_view name) {
        const std::scoped_lock lock(mutex);
        if (const auto found = open.find(name); found != open.end()) return &found->second;
        if (!content.has(AssetKind::Font, name)) return nullptr;
        const size_t mark = content.assets.contains(name) ? name.size() : name.rfind('#');
        const double weight = mark == name.size() ? Font::regularWeight : *parseNumber(name.substr(mark + 1));
        Font& font = open.try_emplace(std::string(name), content.read(name.substr(0, mark)),
                             static_cast<int>(maths::clamp(weight, 1, 1000)))
                         .first->second;
        if (name == "@pixel" || name == "@small") {
            font.grid = name == "@pixel" ? 16 : 12;
            font.isSmooth = false;
            font.lineHeight = Font::em;
            font.baseline = Font::em * 3 / 4;
        }
        return &font;
    }

    const Font* find(std::string_view name, bool bold) {
        const Font* font = find(name);
        if (!font || !bold || !font->isVariable || font->isBold) return font;
        return find(fmt::format(
            "{}#{}", content.assets.contains(name) ? name : name.substr(0, name.rfind('#')), Font::boldWeight));
    }

    /// Those that are made for the language come first, and then those of the same weight.
    const Font* findOwn(char32_t character, bool bold, u32 page) {
        const Font* best = nullptr;
        const auto merit = [&](const Font& font) {
            return std::pair((font.codePages & page) != 0, font.isBold == bold);
        };
        for (const std::string& name : own) {
            const Font* font = find(name, bold);
            if (font && !font->isSymbolic && font->has(character) && (!best || merit(*font) > merit(*best)))
                best = font;
        }
        return best;
    }
};

Fonts::Fonts(const Content& content) : serial(++shelfSerials), shelf_(new Shelf{content}) {}
Fonts::~Fonts() = default;

const Font& Fonts::named(std::string_view name, bool bold) const {
    const Font* own = name.empty() || name == "@sans" ? nullptr : shelf_->find(name, bold);
    if (!own) own = shelf_->find(bold ? "@bold" : "@sans");
    CLEW_ASSERT(own, "the content lacks the built-in fonts");
    return *own;
}

const Font* Fonts::covering(char32_t character, const Font& wanted, std::string_view language) const {
    if (wanted.has(character)) return &wanted;
    std::call_once(shelf_->listed, [this] {
        for (const auto& [name, asset] : shelf_->content.assets) {
            if (asset.kind == AssetKind::Font && name[0] != '@') shelf_->own.push_back(name);
        }
    });
    const u32 page = codePageOf(language);
    const Font* own = shelf_->findOwn(character, wanted.isBold, page);
    const bool isChineseForJapanese = own && page == japanesePage && (own->codePages & page) == 0 &&
                                      (own->codePages & (simplifiedPage | traditionalPage)) != 0;
    if (own && !isChineseForJapanese) return own;
    for (const std::string_view name :
        {wanted.isBold ? "@bold" : "@sans", "@arabic", "@hebrew", "@japanese", "@symbols"}) {
        if (const Font* font = shelf_->find(name); font && font->has(character)) return font;
    }
    return own;
}

} // namespace clew
