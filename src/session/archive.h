#pragma once

#include "session/store.h"
#include "sim/saves/save.h"

#include <set>

namespace clew {

/// A game's documents in a Store. Rules:
///
/// - Another copy of the game may use the store at any time. So whatever is written is decided inside `change`, from
///   what is read there.
/// - Each document has a checksum, and its previous good copy beside it. A save that is not plainly an earlier moment
///   of the one that replaces it also goes into its slot's history.
/// - The functions that write refuse when they cannot, and the stored copies are then as they were.
class Archive {
public:
    explicit Archive(Store& given) : store(given) {}

    /// The defaults, or nothing, if there is none that can be read.
    Settings settings();
    std::optional<Profile> profile();
    /// These store the changes from `base` to `ours`. The second makes `ours` the whole that is stored, and says
    /// whether another copy had changed it.
    void keep(const Settings& base, Settings ours);
    bool keep(const Profile& base, Profile& ours);

    /// Whether another copy has changed anything since this was last asked.
    bool hasOthersChanges();
    void change(const std::function<void()>& work);

    /// Newest first, with their histories. It reads only the headers, and leaves out what it cannot read.
    std::vector<SlotInfo> slots();
    /// What has become of that list since this was last asked, which the first time is all of it.
    std::optional<SlotList> takeSlotNews();
    /// Without its thumbnail. Null if the slot is empty, or has nothing that can be read.
    const SaveHeader* headerOf(const std::string& slot);
    [[nodiscard]] bool isEmpty(const std::string& slot);
    /// The PNG file behind a SlotInfo's `image`, or nothing.
    std::string thumbnail(std::string_view image);
    /// Refuses an empty slot.
    std::string readSlot(const std::string& slot);
    /// Tries every copy and every part that is whole. The bytes that it gives load exactly.
    std::string loadSlot(
        const std::string& slot, const std::shared_ptr<const Game>& game, const Start& start, Diagnostics& warnings);
    /// With `keepsReplaced`, what was there goes into the history whatever it is.
    void writeSlot(const std::string& slot, std::string_view bytes, bool keepsReplaced = false);
    /// With its history.
    void eraseSlot(const std::string& slot);
    void addToHistory(const std::string& slot, std::string_view bytes);

    // For a save that is in no slot.
    void writeSave(const std::string& key, std::string_view bytes);
    std::optional<std::string> readSave(const std::string& key);
    void eraseSave(const std::string& key);
    /// Those of the saves that begin so, newest first.
    std::vector<std::string> keysFrom(const std::string& prefix);

    static std::string keyOfSlot(std::string_view slot);
    /// The key that a save has in a slot's history.
    static std::string keyInHistory(std::string_view slot, std::string_view bytes);

    Store& store;
    /// What the player should be told, such as that an older copy was used.
    std::vector<Text> notices;

private:
    struct Listed {
        std::optional<SaveHeader> header;
        u64 thumbnail = 0; ///< Its hash, or 0.
    };
    using Listing = std::map<std::string, Listed, std::less<>>;

    std::optional<std::string> readIntact(const std::string& key);
    void write(const std::string& key, std::string_view bytes, const std::optional<std::string>& current);
    template <class T> std::optional<T> readDocument(const std::string& key, bool mustBeReadable);
    template <class T> bool keepDocument(const std::string& key, const T& base, T& ours);

    void noticeOthersChanges();
    /// Every key that holds a save.
    Listing& listing();
    void listFrom(const std::string& prefix, std::vector<SlotInfo>& list);
    void noteChanged(const std::string& key);
    void put(const std::string& key, std::string_view bytes);
    void erase(const std::string& key);
    void storeSave(std::string_view bytes, const std::function<void(const std::string& bare)>& place);
    void putInHistory(const std::string& slot, const std::string& bare);
    static Listed listed(std::optional<SaveHeader> header);
    std::optional<SaveHeader> readHeader(const std::string& key);
    /// Puts a save from another version of the game beside its slot, before that is loaded and written over.
    void keepFromBeforeUpdate(const std::string& slot, std::string_view bytes);

    std::optional<Listing> listing_;
    std::optional<std::set<std::string>> changedSlots_; ///< With no set, any may have changed.
    std::optional<u64> revision_;
    bool hasOthersChanges_ = false;
    std::set<std::string> told_;
};

} // namespace clew
