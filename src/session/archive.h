#pragma once

#include "session/store.h"
#include "sim/saves/save.h"

namespace clew {

/// A game's documents in a Store. Each has a checksum, and its previous good copy beside it to fall back on.
/// The functions that write refuse when they cannot, and the stored copies are then as they were.
class Archive {
public:
    explicit Archive(Store& store) : store_(store) {}

    /// These give the defaults when there is nothing that can be read.
    Settings settings();
    Profile profile();
    void keep(const Settings& settings);
    void keep(const Profile& profile);

    /// Newest first. It reads only the headers, and leaves out what it cannot read.
    std::vector<SlotInfo> slots();
    /// The PNG file behind a SlotInfo's `image`, or nothing.
    std::string thumbnail(std::string_view image);
    /// Refuses an empty or damaged slot.
    std::string readSlot(const std::string& slot);
    void writeSlot(const std::string& slot, std::string_view bytes);
    /// Puts a save from another version of the game beside its slot, before that is loaded and written over.
    void keepFromBeforeUpdate(const std::string& slot, std::string_view bytes);
    void eraseSlot(const std::string& slot);

    /// What the player should be told, such as that an older copy was used.
    std::vector<std::string> notices;

private:
    std::optional<std::string> readIntact(const std::string& key);
    void write(const std::string& key, std::string_view bytes);
    std::optional<SaveHeader> header(const std::string& slot);
    template <class T> T readDocument(const std::string& key);
    template <class T> void writeDocument(const std::string& key, const T& document);

    Store& store_;
    std::vector<std::string> locked_; ///< Documents that could not be read, and so must not be written over.
};

} // namespace clew
