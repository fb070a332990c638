#pragma once

#include "core/source.h"

#include <memory>

struct yyjson_val;
struct yyjson_doc;

namespace clew {

/// A view of one JSON value. What is not there is null, and reads as the default.
class Json {
public:
    explicit Json(yyjson_val* value = nullptr) : value_(value) {}

    Json operator[](std::string_view key) const;
    /// Neither missing nor null.
    explicit operator bool() const;
    [[nodiscard]] bool isArray() const;
    [[nodiscard]] bool isObject() const;
    [[nodiscard]] bool isNumber() const;
    /// Written with no sign, point or exponent.
    [[nodiscard]] bool isCount() const;
    [[nodiscard]] bool isText() const;
    [[nodiscard]] bool isBoolean() const;
    [[nodiscard]] bool isTrue() const;
    [[nodiscard]] std::string_view text() const;
    /// Refuses one beyond `most`, either way.
    [[nodiscard]] double number(double otherwise = 0, double most = 1e15) const;
    [[nodiscard]] i32 integer(i32 otherwise = 0) const { return static_cast<i32>(number(otherwise, 1 << 28)); }
    [[nodiscard]] Json at(size_t index) const;
    /// An array's items, or an object's values.
    [[nodiscard]] std::vector<Json> items() const;
    [[nodiscard]] std::vector<std::pair<std::string_view, Json>> members() const;

private:
    yyjson_val* value_;
};

class JsonDocument {
public:
    /// Throws a Misread at the mistake.
    explicit JsonDocument(const Source& source, bool allowsComments = false);
    [[nodiscard]] Json root() const;

private:
    std::shared_ptr<yyjson_doc> document_;
};

} // namespace clew
