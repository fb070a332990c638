#pragma once

#include "core/describe/type.h"

namespace clew {

/// Plain data of any shape, as content holds it: a map's properties, or what MWL defines.
struct Datum {
    enum class Sort : u8 { Nil, Boolean, Number, String, Table, Hook, Expression };

    Sort sort = Sort::Nil;
    double number = 0;
    std::string text; ///< Of a table, the name of the tag that it was, if it was one.
    std::string key;  ///< In its table. Those with none make up the table's list.
    std::vector<Datum> items;

    static Datum boolean(bool truth) { return {Sort::Boolean, truth ? 1.0 : 0.0}; }
    static Datum of(double value) { return {Sort::Number, value}; }
    static Datum of(std::string_view value) { return {Sort::String, 0, std::string(value)}; }
    /// A boolean or a number, if it is written as one, or else a string.
    static Datum guessed(std::string_view text);
    static Datum table() { return {Sort::Table}; }

    /// Nil if there is no such key.
    [[nodiscard]] const Datum& operator[](std::string_view wanted) const;
    /// Makes this a table, and puts the value in place of any under that key.
    void set(std::string_view newKey, Datum value);
    [[nodiscard]] bool isNil() const { return sort == Sort::Nil; }
    /// False for nil, false, 0 and the empty string.
    [[nodiscard]] bool isTrue() const { return number != 0 || !text.empty() || sort == Sort::Table; }

    static const Type& describe();
};
const Type& describe(Datum::Sort);

} // namespace clew
