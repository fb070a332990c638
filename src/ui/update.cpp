// A widget is known by the functions and the texts that are written in its list of children. It gets all of its new
// children, or stays as it is.

#include "ui/update.h"

#include "core/memory/temporarily.h"
#include "core/strings.h"
#include "luawe/update/objects/evaluation.h"
#include "sim/update/merge/merge.h"
#include "ui/interface.h"
#include "ui/widgets/kinds.h"

namespace clew::ui {
namespace {

using luawe::ItemList;

/// Of a widget and all inside it, with their handlers.
struct Traces {
    std::vector<Value> closures;
    std::set<std::string> texts;

    void add(const update::Side& side, Value object) {
        const update::Side::Described contents = side.contentsOf(object);
        if (!contents.type) return;
        update::forEachPart(*contents.type, contents.data, [&](const Type& type, void* part) {
            if (type.form == Form::String) texts.insert(*static_cast<std::string*>(part));
            const Value held = type.form == Form::Ref ? *static_cast<Ref*>(part) : Value();
            if (held.is(luawe::Tag::Closure)) closures.push_back(held);
            if (!contents.as<Event>() && side.contentsOf(held).as<Event>()) add(side, held);
            return true;
        });
        const Found widget = findWidget(side.play(), object);
        for (const Ref child : widget ? std::span(widget->children) : std::span<Ref>()) add(side, child);
    }
};

/// "scrollBox", for a ScrollBox.
std::string makerOf(const Type& type) {
    return &type == &gridType() ? "grid" : toLower(type.name[0]) + std::string(type.name.substr(1));
}

struct Revision {
    Value widget;
    std::vector<Ref> children;
    const ItemList* list = nullptr;
    luawe::CapturedLocals locals;
};

class RevisionFinder {
public:
    explicit RevisionFinder(update::Merge& merge) : merge_(merge), tick_(merge.tick) {
        bool hasEdits = false;
        for (const ItemList& list : merge.constructors.itemLists) {
            if (list.sort != ItemList::Of::Widgets) continue;
            byMaker_[list.maker].push_back(&list);
            hasEdits |= isEdited(&list);
        }
        if (!hasEdits) return;
        for (const Ref root : tick_.play.kit<Interface>().roots) search(root, nullptr);
        std::erase_if(found, [](const Revision& each) { return !isEdited(each.list); });
    }

    std::deque<Revision> found;

private:
    static bool isEdited(const ItemList* list) {
        const auto textsOf = &ItemList::Item::texts;
        return !list->isRestructured && (list->moves != unchanged(list->after.size()) ||
                                            !std::ranges::equal(list->before, list->after, {}, textsOf, textsOf));
    }

    [[nodiscard]] const luawe::FunctionCode* functionOf(Value closure) const {
        return tick_.vm.program.functionAt(tick_.memory.object<luawe::Closure>(closure).entry);
    }

    /// How much shows that the first children are from a list, or 0 if that is too little. Play may have added more.
    [[nodiscard]] size_t evidenceFor(const ItemList& list, std::span<const Traces> children) const {
        if (children.size() < list.before.size()) return 0;
        size_t byFunctions = 0;
        size_t byTexts = 0;
        size_t telling = 0;
        for (size_t i = 0; i < list.before.size(); ++i) {
            const ItemList::Item& item = list.before[i];
            byFunctions += std::ranges::any_of(
                children[i].closures, [&](Value each) { return list.isIn(i, functionOf(each)); });
            byTexts += std::ranges::any_of(
                item.texts, [&](const std::string& each) { return children[i].texts.contains(each); });
            telling += item.texts.empty() && item.functions.empty() ? 0 : 1;
        }
        const bool isEnough = byFunctions > 0 || (byTexts == telling && children.size() == list.before.size());
        return isEnough ? byFunctions * children.size() + byTexts : 0;
    }

    void addLocals(Revision& revision, std::span<const Traces> children) const {
        const luawe::Program& program = tick_.vm.program;
        for (size_t i = 0; i < revision.list->before.size(); ++i) {
            for (const Value closure : children[i].closures) {
                if (revision.list->isIn(i, functionOf(closure)))
                    revision.locals.addUpvalues(tick_.memory, program, closure);
            }
        }
        // These come second, since they have no cells.
        for (size_t i = 0; i < revision.list->before.size(); ++i) {
            for (const luawe::Initial* local : localsKeptBy(revision.list->before[i])) {
                if (local) revision.locals.add(program, local->local, revision.children[i]);
            }
        }
    }

    void search(Value handle, const Revision* outer) {
        const Found widget = findWidget(tick_.play, handle);
        if (!widget) return;
        std::vector<Traces> children(merge_.isOfPlay(handle) ? widget->children.size() : 0);
        for (size_t i = 0; i < children.size(); ++i) children[i].add(merge_.saved, widget->children[i]);

        const ItemList* best = nullptr;
        size_t most = 0;
        for (const ItemList* list : byMaker_[makerOf(*merge_.saved.contentsOf(handle).type)]) {
            // A list that holds another has all of its functions and texts too.
            if (outer && list->holds(outer->list->script, outer->list->extent)) continue;
            const size_t evidence = evidenceFor(*list, children);
            const bool isOuter = best && evidence == most && list->holds(best->script, best->extent);
            const bool isInner = best && evidence == most && best->holds(list->script, list->extent);
            if (evidence >= most && !isInner) best = evidence > most || isOuter ? list : nullptr;
            most = std::max(most, evidence);
        }
        if (best) {
            Revision& revision = found.emplace_back(Revision{handle, widget->children, best});
            if (outer && outer->list->holds(best->script, best->extent)) revision.locals = outer->locals;
            addLocals(revision, children);
            outer = &revision;
        }
        for (const Ref child : widget->children) search(child, outer);
    }

    update::Merge& merge_;
    Tick& tick_;
    std::map<std::string, std::vector<const ItemList*>> byMaker_;
};

void reword(Tick& tick, Value child, const ItemList::Item& was, const ItemList::Item& is) {
    const Found widget = findWidget(tick.play, child);
    if (!widget || was.frame != is.frame || was.texts.empty() || widget->text.source != was.texts[0]) return;
    // What the player set for one question is no answer to another, and only a name says that it is the same.
    const std::vector<Field>& fields = tick.play.objects.find(child)->value.type()->fields;
    if (!widget->name.empty() || std::ranges::count(fields, "value", &Field::name) == 0)
        widget->text.source = is.texts[0];
}

void revise(Tick& tick, const Revision& revision, const luawe::GameReader& now) {
    const ItemList& list = *revision.list;
    const Found widget = findWidget(tick.play, revision.widget);
    if (widget->children != revision.children || !tick.play.tasks.scopes.find(widget->scope)) return;

    const Temporarily inItsScope(tick.scope, widget->scope);
    const size_t rootCount = tick.play.kit<Interface>().roots.size();
    std::vector<Ref> children;
    for (size_t i = 0; i < list.after.size(); ++i) {
        if (list.formers[i] != unaligned) {
            children.push_back(revision.children[list.formers[i]]);
            reword(tick, children.back(), list.before[list.formers[i]], list.after[i]);
            continue;
        }
        const luawe::Evaluation evaluation{.vm = tick.vm, .reader = now, .captured = &revision.locals};
        const std::optional<Value> made = list.after[i].value ? evaluation.of(*list.after[i].value) : std::nullopt;
        if (made == Value::boolean(false)) continue;
        if (!made || !findWidget(tick.play, *made)) {
            const std::vector<Ref>& roots = tick.play.kit<Interface>().roots;
            while (roots.size() > rootCount) removeWidget(tick, roots.back());
            return;
        }
        children.emplace_back(*made);
    }
    children.insert(children.end(), revision.children.begin() + std::ssize(list.before), revision.children.end());
    for (size_t i = 0; i < list.before.size(); ++i) {
        if (list.moves[i] == unaligned) removeWidget(tick, revision.children[i]);
    }
    for (const Ref child : children) errorOf([&] { addChild(tick, *widget, child); });
}

} // namespace

void reviseChildren(update::Merge& merge) {
    merge.afterMovingCode([&tick = merge.tick, all = RevisionFinder(merge).found](const luawe::GameReader& now) {
        for (const Revision& each : all) revise(tick, each, now);
    });
}

} // namespace clew::ui
