#pragma once

// What the kits of rule types have in common: a module, and definitions that come from MWL or from scripts.

#include "sim/tick.h"

namespace clew {

/// Refuses a definition, or a part of one, that names what the game does not have.
void checkMentions(Tick& tick, const Type& type, const void* object);
/// Finds repeated ids, unknown ids and missing images in a kit's content, each at its tag.
void checkDefinitions(Tick& tick, const Type& type, const void* content, Diagnostics& problems);
/// Adds each list of `more` to that of `added`. Refuses the same faults, and then adds nothing.
void addDefinitions(Tick& tick, const Type& type, void* added, const void* more);

/// `Module` is both the kit's state and what require gives. Its `Shared<Content> added` holds the definitions
/// that scripts have made.
template <class Module, class Content> class RuleKit : public Kit {
public:
    /// The module holds the constructors of `types`.
    RuleKit(std::string_view module, std::vector<const Type*> types, std::span<const Type* const> innerTags = {})
        : Kit({.name = module.substr(module.find('/') + 1),
              .state = &Module::describe(),
              .content = &Content::describe(),
              .joins = true,
              .innerTags = innerTags}),
          module_(module), types_(std::move(types)) {}

    void declare(Api& api) const override {
        api.module(module_, Module::describe(), types_);
        api.definitions(
            Content::describe(), [](const Tick& tick) -> const void* { return &tick.game.contentOf<Content>(); },
            [](const Tick& tick) -> const void* {
                const Shared<Content>& added = tick.play.kit<Module>().added;
                return added ? &*added : nullptr;
            });
    }

    void check(Tick& tick, Diagnostics& problems) const override {
        checkDefinitions(tick, Content::describe(), &tick.game.contentOf<Content>(), problems);
    }

    /// For the module's description.
    static Function define() {
        return function<&RuleKit::add>("define", "definitions",
            "Adds definitions as MWL would: each key is the name of a tag, and its value a list of tables.");
    }

private:
    static void add(Tick& tick, const Content& more) {
        Shared<Content>& added = tick.play.kit<Module>().added;
        if (!added) added = Shared(Content());
        addDefinitions(tick, Content::describe(), &added.edit(), &more);
    }

    std::string_view module_;
    std::vector<const Type*> types_;
};

} // namespace clew
