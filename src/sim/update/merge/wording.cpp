// What play put on the screen has no base either. But if a text or a file that it shows is gone from the game, and
// another has taken its place in the code or the data, it shows that. A text must be much like the old one.

#include "core/serialise/layout.h"
#include "core/strings.h"
#include "luawe/update/succession.h"
#include "sim/kinds/label.h"
#include "sim/tick.h"
#include "sim/update/merge/merge.h"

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

class Rewording {
public:
    Rewording(Tick& tick, const luawe::Renames& texts) : tick_(tick), texts_(texts) {}

    void reword(const Type& type, void* object) {
        if (&type == &Text::describe()) rewordText(*static_cast<Text*>(object));
        if (type.form == Form::String) {
            std::string& text = *static_cast<std::string*>(object);
            if (const std::string* path = fileFor(text)) text = *path;
        } else if (type.form == Form::Ref) {
            const Value name = *static_cast<Ref*>(object);
            if (const std::string* path = name.is(luawe::Tag::String) ? fileFor(tick_.memory.text(name)) : nullptr)
                *static_cast<Ref*>(object) = tick_.memory.string(*path);
            rewordRows(name, 6);
        } else if (type.form == Form::Record) {
            for (const Layout::Slot& slot : Layout::of(type).slots) reword(*slot.type, slot.field->in(object));
        } else if (type.form == Form::List && type.element().form >= Form::String) {
            for (size_t i = 0; i < type.list.size(object); ++i) reword(type.element(), type.elementOf(object, i));
        }
    }

    bool hasReworded = false;

private:
    [[nodiscard]] const std::string* correctionOf(std::string_view text) const {
        const auto found = texts_.find(text);
        return found != texts_.end() && isCorrection(found->first, found->second) ? &found->second : nullptr;
    }

    void rewordText(Text& text) {
        for (std::string* words : {&text.source, &text.plural}) {
            const std::string* corrected = text.literal ? nullptr : correctionOf(*words);
            if (!corrected) continue;
            *words = *corrected;
            hasReworded = true;
        }
    }

    /// A menu reads its rows from a script's tables, in which a label may be the first item.
    void rewordRows(Value rows, int depth) {
        luawe::Memory& memory = tick_.memory;
        if (depth == 0 || !rows.is(luawe::Tag::Table) || memory.object<luawe::Table>(rows).frozen) return;
        for (size_t i = 0; i < memory.items(rows).size(); ++i) {
            const Value item = memory.items(rows)[i];
            if (const std::string* corrected = item.is(luawe::Tag::String) ? correctionOf(memory.text(item)) : nullptr)
                memory.set(rows, Value::number(static_cast<double>(i + 1)), memory.string(*corrected));
            rewordRows(item, depth - 1);
        }
        rewordRows(memory.get(rows, "items"), depth - 1);
    }

    [[nodiscard]] const std::string* fileFor(std::string_view text) const {
        const auto found = texts_.find(text);
        const Content& content = tick_.game.content;
        const bool hasMoved = found != texts_.end() && content.has(AssetKind::Image, found->second) &&
                              !content.has(AssetKind::Image, text);
        return hasMoved ? &found->second : nullptr;
    }

    Tick& tick_;
    const luawe::Renames& texts_;
};

} // namespace

void Merge::noteRewording(Value was, Value is) {
    if (was.is(luawe::Tag::String) && is.is(luawe::Tag::String))
        luawe::noteRename(texts_, base.memory().text(was), fresh.memory().text(is));
}

void Merge::rewordWhatIsShown() {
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
    if (texts_.empty()) return;

    Rewording rewording(tick, texts_);
    tick.play.things.pool.forEach([&](Id<Thing>, Thing& thing) { rewording.reword(Name::describe(), &thing.image); });
    for (const Value object : saved.objects) {
        const Side::Described shown = saved.contentsOf(object);
        if (shown.type && (shown.type->base || isPartOfAThing(*shown.type))) rewording.reword(*shown.type, shown.data);
    }
    if (rewording.hasReworded) measureLabels(tick);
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
