#pragma once

#include "sim/basics.h"

namespace clew {

class DataWriter;
struct Edition;
struct Play;
struct World;
namespace update {
class Merge;
class Reenactment;
} // namespace update

/// For a kit that needs a say in updates, and derives from this beside Kit. The state of any other is merged field by
/// field, which is right for one that names all that it refers to.
class Updatable {
public:
    /// Every `state.place` that it can put in a save.
    [[nodiscard]] virtual std::vector<std::string> places(const World& /*booted*/) const { return {}; }

    // These are in the order of an update.
    /// Before the new game's boot, which should begin where the old game's did.
    virtual void recall(Tick& /*tick*/, const Play& /*base*/, const Edition& /*old*/) const {}
    /// That boot must get past a new wait. True if the task was waiting for something of the kit's, which has ended.
    virtual bool dismiss(Tick& /*tick*/, Id<Task> /*waiter*/) const { return false; }
    /// May set up in both games what the saved World set up after its boot.
    virtual void reenact(update::Reenactment& /*again*/) const {}
    /// The statement that made one of its objects is gone. It must run no script.
    virtual void discard(Tick& /*tick*/, Value /*object*/) const {}
    /// Merges its state. It may refuse, and then the save has only its named data.
    virtual void merge(update::Merge& merge) const = 0;

    /// May write its name and a table into a save's named data, which readNamed gets back, or else nil.
    virtual void writeNamed(const World& /*world*/, DataWriter& /*out*/) const {}
    virtual void readNamed(Tick& /*tick*/, Value /*saved*/) const {}
    /// A save's named data has replaced the State's, `place` included.
    virtual void resume(Tick& /*tick*/) const {}

protected:
    ~Updatable() = default;
};

} // namespace clew
