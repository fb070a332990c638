#pragma once

#include "sim/update/boot/chance.h"
#include "sim/update/boot/changes.h"
#include "sim/update/data_changes.h"
#include "sim/update/merge/importer.h"

namespace clew {
struct Edition;
struct Event;
namespace luawe {
class Mover;
class Reshaper;
struct Constructors;
struct GameReader;
struct StoppedFrame;
} // namespace luawe
} // namespace clew

namespace clew::update {

class ShownTexts;

/// Gives the keys of an old World's tables their names in the new code. It must have been surveyed.
void renameFields(Side& side, const luawe::Constructors& constructors);

/// The three-way merge of one Play. It changes the saved one in place: what play changed stays, and what play never
/// changed takes the new game's value.
///
/// merge.cpp has the order of the work and the script's data, described.cpp the engine's, entities.cpp what
/// is added and removed, code.cpp variables, closures and frames, callbacks.cpp those that cannot move, fields.cpp what
/// follows the code's fields, templates.cpp the things and wording.cpp the texts that play put on the screen, loops.cpp
/// the loops and steps.cpp the running copies of the boot's steps.
class Merge {
public:
    struct Given {
        Tick& tick;             ///< In the saved World.
        const Edition& edition; ///< The old game.
        const Pairing& edits;   ///< The base, and the new game.
        const Pairing& played;  ///< The base, and the saved World.
        const Chance& chance;
        /// The new game's maps that stand for ones which were placed after the boot.
        const std::unordered_set<u64>& laterMaps;
        const luawe::Constructors& constructors;
        const DataChanges& data;
        /// Whether the new boot got as far as the old one. If not, nothing is taken to be deleted.
        bool isWhole = true;
    };

    explicit Merge(const Given& given);

    /// All but what `state` holds, which waits for the migrations. Gives what is left in old code.
    Diagnostics mergeGame();
    void mergeState();

    // For kits.
    void mergeKitState(const Type& state);
    /// Says what has become of a step that the kit makes from its content, for any copy of it that is running.
    void reviseStep(Step was, Step is);
    /// Whether a step of this type is running or queued.
    [[nodiscard]] bool hasStep(const Type& type) const;

    /// Puts work off until all functions are in the new code, as work that may run one must be.
    void afterMovingCode(std::function<void(const luawe::GameReader& now)> work) {
        lastWork_.push_back(std::move(work));
    }
    /// Whether a native object of the saved World is neither the old boot's nor the new one's.
    [[nodiscard]] bool isOfPlay(Value object) const { return ofPlay_.contains(object.bits); }
    /// Whether it is a widget, or a part of a thing.
    [[nodiscard]] bool isShown(const Type& type) const { return type.base || isPartOfAThing(type); }

    Tick& tick;
    const Edition& edition;
    const Pairing& edits;
    const Pairing& played;
    const Side& base;
    const Side& fresh;
    Side& saved;
    const luawe::Constructors& constructors;
    Importer importer;
    const Changes changes; ///< In the saved World.

private:
    /// One object in all three Worlds.
    struct Triple {
        Value base;
        Value fresh;
        Value saved;
    };

    [[nodiscard]] bool takesNew(Value was, Value is, Value own) const {
        return !edits.same(was, is) && played.same(was, own);
    }
    /// These are equal for an object of each World only if it is one object.
    [[nodiscard]] u64 identityInBase(Value value) const;
    [[nodiscard]] u64 identityInFresh(Value value) const;

    void mergeObject(const Triple& object);
    void mergeTable(const Triple& table);
    void mergeList(const Triple& table);
    [[nodiscard]] bool isGrownArray(const Triple& table) const;
    [[nodiscard]] bool isPartOfAThing(const Type& type) const;
    [[nodiscard]] static bool holdsAny(const Side& side, Value item, const std::unordered_set<u64>& entities);

    void mergeNative(const Triple& object);
    void mergeFields(const Type& type, const void* was, const void* is, void* own, Value handle = {});
    void mergeDescribed(const Type& type, const void* was, const void* is, void* own);
    bool mergeByNames(const Type& list, const void* was, const void* is, void* own);
    bool mergeHandles(const Type& list, const void* was, const void* is, void* own);
    void mergeTags(const Tags& was, const Tags& is, Tags& own);
    void addLayers();
    void mergeLayers();
    void mergeFloor();

    void chooseEntities();
    [[nodiscard]] bool mayAdd(const BootRecord::Made& made) const;
    void mergeTask(const Triple& task);
    void mergeEvent(const Triple& event);
    void removeEntities();
    void arrangeThings();
    void renumberListeners();

    void mergeVariable(u64 keyOfLocal, Value was, Value is, Value& own);
    void mergeFileLocals(luawe::Mover& mover);
    void mergeClosure(Value closure);
    void mergeFrames(const Triple& thread);
    Diagnostics moveCode(luawe::Mover& mover, luawe::Reshaper& reshaper);
    void keepMethodsOfOldCode(std::span<const Value> reachable);
    /// Gives the reason for each closure that it has left in old code.
    std::unordered_map<u64, std::string> keepCallbacksWithoutArguments();
    void defineNewFunctions(luawe::Mover& mover);

    luawe::GameReader oldGame();
    luawe::GameReader mergedGame(luawe::Mover& mover);
    void noteTablesOfPlay(luawe::Reshaper& reshaper);
    /// For a new local of a file: what play made of the field of that name, if one has gone from a file's table.
    [[nodiscard]] std::optional<Value> takenFromField(std::string_view name) const;
    void moveLocalsIntoFields();
    /// The key that a file's local has become: its own name, or the one field that is assigned wherever it was.
    [[nodiscard]] std::string fieldForLocal(const std::string& name) const;

    void noteRewording(Value was, Value is);
    void rewordWhatIsShown(ShownTexts& shown, const luawe::GameReader& now);
    void warnOfMissingImages();

    void moveCursors();
    /// `slot` is the last of the loop's three registers. False if it stays as it is.
    bool moveCursor(luawe::StoppedFrame& frame, u8 slot) const;
    void noteCountingLoops();
    void renewLimits();
    void warnOfMovedPositions(const luawe::GameReader& now);

    void noteTemplates();
    void reviseThingsOfTemplates();
    void followRenamedTemplate(Thing& thing) const;
    void reviseDataOfThing(Value own, Value was, Value is);

    void reviseSteps();
    void reviseRunning(Step& own, bool hasStarted);
    void reviseInside(Step& own);
    void mergeRunning(const Step& was, const Step& is, Step& own);
    void mergeSequence(const Step& was, const Step& is, Step& own);
    [[nodiscard]] bool isCopyOf(const Step& definition, const Step& own, bool hasStarted) const;

    const Chance& chance_;
    const std::unordered_set<u64>& laterMaps_;
    const DataChanges& data_;
    bool isWhole_;
    std::vector<Triple> triples_;
    std::unordered_set<u64> ofPlay_; ///< Its native objects.
    std::vector<std::function<void(const luawe::GameReader&)>> lastWork_;
    std::unordered_set<u64> heldByState_;         ///< Of the base.
    std::unordered_set<u64> removed_;             ///< Of the base: entities and widgets.
    std::unordered_set<u64> added_;               ///< Of the new game.
    std::vector<Value> heard_;                    ///< The saved World's events whose listeners have changed.
    std::vector<Id<Task>> impatient_;             ///< New tasks that wait for one that has ended.
    std::unordered_map<u64, Alignment> relisted_; ///< What became of the items of the saved World's lists.
    struct CountingLoop {
        Value thread;
        size_t depth = 0;
        u64 identity = 0;
        std::optional<Value> start;
    };
    std::vector<CountingLoop> countingLoops_;
    std::unordered_map<u64, Value> oldTemplates_; ///< A copy of the properties of each, by its name.
    luawe::Renames texts_;
    struct Method {
        Value table;
        Value name;
        Value closure;
    };
    std::vector<Method> removedMethods_;
    std::deque<Step> kitSteps_;
    std::unordered_set<const void*> revisedSteps_; ///< The data of those that were copies of a definition.
    /// By the type and the length of the old one.
    std::map<std::pair<const Type*, size_t>, std::vector<std::pair<const Step*, const Step*>>> definitions_;
};

} // namespace clew::update
