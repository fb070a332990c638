#include "tool/playtest/shown_texts.h"

#include "core/strings.h"
#include "text/placeholder.h"
#include "text/sentences.h"
#include "text/speakers.h"
#include "ui/interface.h"

#include <algorithm>

namespace clew::playtest {
namespace {

bool hasWords(std::string_view frame) {
    const auto lettersIn = [](std::string_view text) {
        return std::ranges::count_if(text, [](char c) { return isLetter(c) || (c & 0x80) != 0; });
    };
    ptrdiff_t letters = lettersIn(frame);
    for (const Placeholder& each : Placeholder::allIn(frame)) letters -= lettersIn(each.whole);
    return letters > 0;
}

class ShownTexts {
public:
    ShownTexts(const World& world, std::set<std::string>& found) : world_(world), found_(found) {}

    void addObject(Ref handle) {
        if (const Objects::Object* object = world_.play.objects.find(handle)) add(Any::describe(), &object->value);
    }

    void add(const Text& text) {
        for (const Text::Value& each : text.values) add(each.text);
        const auto knowsIt = [&](const Catalog& each) {
            return each.find(text.context, text.source) || (namesSpeaker(text.context) && each.find("", text.source));
        };
        if (text.literal || !text.translations.empty() || text.context == sentenceContext || !hasWords(text.source) ||
            std::ranges::any_of(world_.game->content.catalogs, knowsIt))
            return;
        if (found_.size() < uncataloguedLimit) found_.insert(text.source);
    }

private:
    void add(const Type& type, const void* object) {
        if (&type == &Text::describe()) return add(*static_cast<const Text*>(object));
        if (const auto* any = static_cast<const Any*>(object); type.form == Form::Any && *any)
            add(*any->type(), any->data());
        const bool mayHold = type.form == Form::List && type.element().form > Form::Choice;
        for (size_t i = 0; mayHold && i < type.list.size(object); ++i) add(type.element(), type.elementOf(object, i));
        for (const Field& field : type.fields) {
            if (field.saved()) add(field.type(), field.in(object));
        }
    }

    const World& world_;
    std::set<std::string>& found_;
};

} // namespace

void findUncatalogued(const World& world, std::set<std::string>& found) {
    if (world.game->content.catalogs.size() == sentenceLanguages.size()) return;
    ShownTexts texts(world, found);
    const auto& interface = world.play.kit<ui::Interface>();
    for (const Ref each : interface.shown) texts.addObject(each);
    world.play.things.pool.forEach([&](Id<Thing>, const Thing& thing) {
        if (thing.visible) texts.addObject(thing.part);
    });
    texts.add(interface.hint);
    texts.add(interface.flash);
    for (const ui::LogLine& each : interface.log) {
        texts.add(each.text);
        texts.add(each.speaker);
    }
}

} // namespace clew::playtest
