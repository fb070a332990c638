#pragma once

// A snapshot's variables and values, as a tree. Opening it runs no script.

#include "debug/looking/snapshot.h"
#include "debug/searching/target.h"

namespace clew::debug {

struct Item {
    enum class Sort : u8 { Value, Locals, Upvalues, File, Files, Things, Globals };

    std::string name;
    std::string summary;
    std::string type;
    bool opens = false;
    size_t listed = 0; ///< How many of what is in it are numbered. They come first.
    /// What reads it in `context`, and sets it. Empty if nothing can.
    std::string expression;
    Context context;
    std::optional<Target> target; ///< Nothing if it cannot change, or cannot be watched.

    std::shared_ptr<Snapshot> snapshot;
    Sort sort = Sort::Value;
    Value value;
    bool isCopy = false; ///< The engine made it to be read, so what is in it changes only as its target does.
};

/// The groups of what can be seen from there: locals, upvalues, the file's variables, `state`, things and globals.
std::vector<Item> scopesOf(const std::shared_ptr<Snapshot>& snapshot, const Context& context);
std::vector<Item> itemsIn(const Item& parent, size_t first = 0, size_t most = ~size_t{0});
Item itemOf(
    const std::shared_ptr<Snapshot>& snapshot, Value value, const std::string& expression, const Context& context);
/// A variable, or a path from one such as `hero.data.hp`. Its last field may be nil.
std::optional<Item> itemNamed(const std::shared_ptr<Snapshot>& snapshot, const Context& context, std::string_view path);

} // namespace clew::debug
