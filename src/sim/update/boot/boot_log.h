#pragma once

#include "sim/update/boot/boot_record.h"

#include <set>

namespace clew {

/// Watches a boot, for as long as it lasts, and writes its record.
class BootLog {
public:
    explicit BootLog(Tick& watched);
    BootLog(const BootLog&) = delete;
    BootLog& operator=(const BootLog&) = delete;
    virtual ~BootLog();

    void noteMade(Value handle);
    void noteTask(Id<Task> id);
    virtual void beforeNative() {}
    virtual void afterNative();
    /// What a generator's seed is mixed with, unless it is 0.
    virtual u64 saltOfSeeds() { return 0; }
    /// See luawe::Host::atBreak.
    virtual bool atBreak(u32 /*pc*/) { raise("the code is corrupt"); }
    /// After the main script's first run, and again after the kits have started.
    virtual void catchUp() {}
    /// Drops what is gone again.
    void finish();

    BootRecord record;

    /// Says who answers for what is made meanwhile.
    class Making {
    public:
        enum By : u8 { Script, Map, Kit };
        /// What a kit makes is not recorded, and is the kit's to bring up to date.
        Making(Tick& tick, By by);
        Making(const Making&) = delete;
        Making& operator=(const Making&) = delete;
        ~Making();

    private:
        BootLog* log_;
        By outer_ = Script;
    };

protected:
    /// The position among the record's paths of the calls that are under way.
    u32 currentPath();
    [[nodiscard]] BootRecord::Draw streams() const;
    [[nodiscard]] const luawe::FunctionCode* functionOfTask(Id<Task> id) const;

    Tick& tick;
    std::vector<std::pair<Id<Task>, const luawe::FunctionCode*>> tasks; ///< Those that run a script, as they began.
    BootRecord::Draw lastStreams;

private:
    std::map<BootRecord::Path, u32> paths_;
    std::set<u32> drawnOn_;
    Making::By maker_ = Making::Script;
};

/// Whether a handle's entity or object is still there.
bool isAlive(const Api& api, const Play& play, Value handle);

/// A base as a save holds it, and its objects followed by what the record lists as made.
struct Base {
    std::shared_ptr<const SharedPart> part;
    std::vector<Value> items;

    static Base of(const std::shared_ptr<const Game>& game, const Play& play, const BootRecord& record);
};

} // namespace clew
