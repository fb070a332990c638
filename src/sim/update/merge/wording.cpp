// What play put on the screen has no base either. But if a text or a file that it shows is gone from the game, and
// another has taken its place in the code or the data, it shows that. A text must be much like the old one.

#include "core/strings.h"
#include "luawe/update/succession.h"
#include "sim/tick.h"
#include "sim/update/merge/merge.h"
#include "sim/update/merge/shown_texts.h"

namespace clew::update {
namespace {

/// Whether one text is the other with a mistake mended or a number changed.
bool isCorrection(std::string was, std::string is) {
    if (likenessOfTexts(was, is) >= 0.5) return true;
    std::ranges::sort(was);
    std::ranges::sort(is);
    std::string common;
    std::ranges::set_intersection(was, is, std::back_inserter(common));
    return 4 * common.size() >= 3 * std::max(was.size(), is.size());
}

const std::string* correctionOf(const luawe::Renames& texts, std::string_view text) {
    const auto found = texts.find(text);
    return found != texts.end() && isCorrection(found->first, found->second) ? &found->second : nullptr;
}

void followMovedImage(Tick& tick, const luawe::Renames& texts, const Type& type, void* object) {
    const auto fileFor = [&](std::string_view text) {
        const auto found = texts.find(text);
        const Content& content = tick.game.content;
        const bool hasMoved = found != texts.end() && content.has(AssetKind::Image, found->second) &&
                              !content.has(AssetKind::Image, text);
        return hasMoved ? &found->second : nullptr;
    };
    forEachPart(type, object, [&](const Type& partType, void* part) {
        if (partType.form == Form::String) {
            std::string& text = *static_cast<std::string*>(part);
            if (const std::string* path = fileFor(text)) text = *path;
        } else if (partType.form == Form::Ref && Value(*static_cast<Ref*>(part)).is(luawe::Tag::String)) {
            Ref& name = *static_cast<Ref*>(part);
            if (const std::string* path = fileFor(tick.memory.text(name))) name = tick.memory.string(*path);
        }
        return true;
    });
}

} // namespace

void Merge::noteRewording(Value was, Value is) {
    if (was.is(luawe::Tag::String) && is.is(luawe::Tag::String))
        luawe::noteRename(texts_, base.memory().text(was), fresh.memory().text(is));
}

void Merge::rewordWhatIsShown(ShownTexts& shown, const luawe::GameReader& now) {
    for (const auto& [from, to] : data_.texts) luawe::noteRename(texts_, from, to);
    if (const auto& succession = tick.vm.program.succession) {
        for (const auto& [from, to] : succession->texts) luawe::noteRename(texts_, from, to);
    }
    std::erase_if(texts_, [&](const auto& each) {
        const bool isNumber = std::ranges::none_of(each.first, [](char c) { return isLetter(c) || (c & 0x80) != 0; });
        return each.second.empty() || isNumber || !tick.game.program.start.findString(each.first).isNil();
    });
    for (const Value object : texts_.empty() ? std::span<const Value>() : fresh.objects) {
        if (!object.is(luawe::Tag::Table)) continue;
        fresh.memory().forEach(object, [&](Value, Value item) {
            const auto kept = item.is(luawe::Tag::String) ? texts_.find(fresh.memory().text(item)) : texts_.end();
            if (kept != texts_.end()) texts_.erase(kept);
        });
    }
    shown.revise(now, [&](std::string_view text) { return correctionOf(texts_, text); });
    if (texts_.empty()) return;

    tick.play.things.pool.forEach(
        [&](Id<Thing>, Thing& thing) { followMovedImage(tick, texts_, Name::describe(), &thing.image); });
    for (const Value object : saved.objects) {
        if (const Side::Described each = saved.contentsOf(object); each.type && isShown(*each.type))
            followMovedImage(tick, texts_, *each.type, each.data);
    }
}

void Merge::warnOfMissingImages() {
    std::set<std::string_view> missing;
    tick.play.things.pool.forEach([&](Id<Thing>, const Thing& thing) {
        const std::string_view image = tick.memory.text(thing.image);
        const bool isTarget = !image.empty() && !tick.memory.get(tick.play.things.named, thing.image).isNil();
        if (!image.empty() && !isTarget && !image.starts_with('@') && !tick.game.content.has(AssetKind::Image, image))
            missing.insert(image);
    });
    for (const std::string_view image : missing)
        tick.requests.warnings.push_back(
            {.message = fmt::format("a save shows '{}', which the game no longer has", image)});
}

} // namespace clew::update
