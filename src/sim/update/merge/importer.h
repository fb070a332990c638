#pragma once

#include "sim/update/pairing.h"

namespace clew::update {

/// Brings the new game's values into the saved World. An object that the base had too is the saved World's own, and any
/// other is copied, once. A copy is empty until `finish`, so that no chain is too long.
class Importer {
public:
    /// `edits` pairs the base with the new game, and `played` the base with the saved World, which `tick` is in.
    Importer(Tick& tick, const Pairing& edits, const Pairing& played);

    /// What an object is in the saved World, if it is there yet.
    [[nodiscard]] std::optional<Value> find(Value fresh) const;
    /// An entity that is not there, and has not been added, becomes one that is gone.
    Value bring(Value fresh);
    void copy(const Type& type, void* to, const void* from);
    [[nodiscard]] u64 serialFor(u64 fresh);

    /// This moves the others of its pool. Its name and its parent are left to the caller.
    void addEntity(Value fresh);
    [[nodiscard]] bool wasAdded(Value fresh) const { return copies_.contains(fresh.bits) && fresh_.isEntity(fresh); }
    void finish();

    /// By the keys of their ids: what copied closures capture in place of the new game's own.
    std::map<u64, Value> fileLocals;
    /// Each of the new game's objects that has been copied, and its copy.
    std::vector<std::pair<Value, Value>> copied;

private:
    Value note(Value fresh, Value copy);
    Value emptyCopyOf(Value fresh);
    RawId bringId(const Type& entity, RawId id);
    void copyRecord(const Type& type, void* to, const void* from);
    void fill(Value fresh, Value copy);
    void fillTable(Value fresh, Value copy);
    void fillThread(Value fresh, Value copy);
    void fillTask(Value fresh, Id<Task> id);
    void fillThing(const Thing& fresh, Id<Thing> id);
    [[nodiscard]] bool wasAdded(Id<Task> fresh) const { return wasAdded(fresh_.handleOf(Task::describe(), fresh)); }

    Tick& tick_;
    const Pairing& edits_;
    const Pairing& played_;
    const Side& fresh_;
    std::unordered_map<u64, Value> copies_;
    size_t filled_ = 0;
    u32 gone_ = 0;
    std::optional<u64> serials_; ///< What is added to them.
    std::optional<i64> taskBegins_;
    std::unordered_map<u32, i64> dues_; ///< Of the new game's tasks that are asleep, by their slots.
};

} // namespace clew::update
