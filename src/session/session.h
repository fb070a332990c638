#pragma once // Public.

#include "session/archive.h"
#include "session/past.h"

namespace clew {

/// A World together with what stands between it and the outside: it answers the game's requests from a
/// Store, plays an input file, records, and rewinds. It knows no device.
class Session {
public:
    struct Options {
        u64 seed = 0;
        std::string language;                     ///< For this run only.
        std::string save;                         ///< To begin with.
        std::vector<std::string> systemLanguages; ///< Until the player chooses, the first that the game has is spoken.
        Input opening;                            ///< Arrives in the first tick.
        std::optional<Recording> replay;
        Store* store = nullptr; ///< With none, nothing outlives the session.
        bool hashes = false;    ///< Whether its recording gets a hash every second.
        bool rewinds = false;
        std::shared_ptr<Past> past;          ///< What was played before `save`, in earlier versions of the game.
        bool hasOverlay = false;             ///< Something draws as the window swaps, so even a still picture must.
        std::function<void(World&)> prepare; ///< Before the first tick of a new game.
        luawe::Trace* trace = nullptr;

        // Each of these may be left out.
        std::function<double()> now;       ///< Seconds since 1970.
        std::function<std::string()> date; ///< See game.dated.
        std::function<std::string(const World&)> thumbnail;
        std::function<std::string()> readClipboard;
        std::function<void(const std::string&)> writeClipboard;
    };

    /// Refuses a save that cannot be loaded.
    Session(const std::shared_ptr<const Game>& game, Options options);

    /// Runs one tick. While a recording plays, `live` is ignored. A replay that goes astray is an error.
    Requests advance(const Input& live = {});
    /// False if it cannot go back at all. Afterwards nothing is held, and the profile and settings are as they were.
    bool rewind(i64 ticks);
    /// The first tick that it can go back to.
    [[nodiscard]] i64 earliestTick() const;
    /// The one that its recording begins at.
    [[nodiscard]] i64 firstTick() const { return firstTick_; }
    /// Makes `past` the World of a tick from that one to now, and changes nothing here.
    void recall(World& past, i64 tick) const;
    /// Does what the game's own request would.
    void ask(Requests::Slot request) { asked_.push_back(std::move(request)); }
    /// For the next tick, as an answer of its own would be.
    void offer(const Input& input) { answers_.insert(answers_.end(), input.begin(), input.end()); }
    /// For what the player changes outside the game, such as the window's size.
    void changeSettings(const std::function<void(Settings&)>& change);
    /// For a game that may be ended without warning: stores what is still unstored, and makes an autosave.
    void flush();
    /// Stores what is still unstored, and makes the last autosave. Gives any failures.
    std::vector<std::string> close();

    /// For the session that takes its place after a reload. This one can no longer rewind.
    std::shared_ptr<Past> handOver();

    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] bool isReplaying() const {
        return options_.replay && options_.replay->recorded && world_.run.tick < options_.replay->length();
    }
    /// All that was played, up to now.
    [[nodiscard]] Recording recording() const;
    [[nodiscard]] u64 historyBytes() const { return history_.bytes(); }
    Archive& archive() { return archive_; }

private:
    void begin(const std::shared_ptr<const Game>& game);
    /// The World of a tick before the first, brought into the game as it is now.
    [[nodiscard]] std::optional<World> fromThePast(i64 tick) const;
    std::string readSlot(const std::string& slot);
    void answer(InputEvent::Kind kind, std::string text = {}) { answers_.push_back({kind, std::move(text)}); }
    [[nodiscard]] bool mayAutosave() const;
    void serve(Requests& requests);
    void serveSlot(const Requests::Slot& request);
    void storeDocuments();
    void listSlots();
    void verify(Requests& requests);

    Options options_;
    MemoryStore ownStore_;
    Archive archive_;
    World world_;
    Recording recording_;
    History history_;
    Input answers_; ///< For the next tick.
    std::vector<Requests::Slot> asked_;
    Diagnostics warnings_;
    std::string storedLanguage_;
    bool settingsChanged_ = false;
    bool profileChanged_ = false;
    i64 nextStore_ = 0;
    i64 firstTick_ = 0;
    i64 lastGoodTick_ = 0;
    bool checksHashes_ = false;
    bool diverged_ = false;
    bool failed_ = false; ///< A script has failed, so what follows is not worth an autosave.
};

} // namespace clew
