#pragma once

// Script data as bytes that any later version of the game or of Clew can read: no functions, no metatables,
// and things and whatever state.define has named only by name. Shared tables and cycles are kept.

#include "core/bytes/bytes.h"
#include "sim/basics.h"

#include <unordered_map>

namespace clew {

struct World;

class DataWriter {
public:
    explicit DataWriter(const World& world);

    void value(Value root);
    void string(std::string_view text);
    void number(double number) { value(Value::number(number)); }
    /// For a table that is not in the heap. Keys and values take turns between the two calls.
    void beginTable();
    void endTable() { value({}); }

    [[nodiscard]] std::string_view bytes() const { return out_.bytes(); }

    std::vector<std::string> dropped; ///< What was left out.
    bool hasRules = false;            ///< It has written a rule object, with the fields that only the engine sees.

private:
    /// What a value is, if it is not data.
    [[nodiscard]] std::string_view obstacle(Value value) const;
    /// Adds to `pending`, last first, whatever must follow it.
    void handle(Value value, std::vector<Value>& pending);

    const World& world_;
    ByteWriter out_;
    std::unordered_map<u64, u32> numbers_;
    std::unordered_map<u64, Value> names_; ///< Of what state.define has named.
    u32 count_ = 0;
};

/// A thing that the game no longer has becomes nil.
Value readData(Tick& tick, std::string_view bytes);

/// Nothing unless the data is one number.
std::optional<double> numberInData(std::string_view data);
std::string dataOfNumber(double number);

} // namespace clew
