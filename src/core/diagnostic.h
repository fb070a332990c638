#pragma once

#include "core/base.h"

#include <span>
#include <variant>
#include <vector>

namespace clew {

/// Something wrong with a game or one of its files, and where. Lines and columns count from 1; 0 is unknown.
struct Diagnostic {
    std::string file;
    u32 line = 0;
    u32 column = 0;
    std::string message;
    std::string excerpt;            ///< The line itself.
    std::vector<std::string> notes; ///< Advice, then any traceback.

    /// Points at byte `offset` of `source`.
    static Diagnostic at(std::string_view file, std::string_view source, size_t offset, std::string message);

    /// As a compiler would print it, with a final newline.
    [[nodiscard]] std::string text() const;
};

using Diagnostics = std::vector<Diagnostic>;

/// A value, or why there is none.
template <class T> class Result {
public:
    Result(T value) : outcome_(std::move(value)) {}
    Result(Diagnostic problem) : outcome_(std::move(problem)) {}

    explicit operator bool() const { return outcome_.index() == 0; }
    T& operator*() { return std::get<0>(outcome_); }
    T* operator->() { return &std::get<0>(outcome_); }
    [[nodiscard]] const Diagnostic& problem() const { return std::get<1>(outcome_); }

private:
    std::variant<T, Diagnostic> outcome_;
};

/// How many names this thread has tried as suggestions, for whoever limits work.
u64 namesTried();
/// The name that `typed` is most likely a slip for, or nothing when none is close.
std::string_view nearestName(std::string_view typed, std::span<const std::string_view> names);

/// The tail of a message about an unknown name: the nearest valid one, or else a short list of them all.
std::string suggestion(std::string_view typed, std::span<const std::string_view> names);
/// The same for things whose names are in `name`.
template <class All, class T> std::string suggestion(std::string_view typed, const All& all, std::string T::* name) {
    std::vector<std::string_view> names;
    names.reserve(all.size());
    for (const T& each : all) names.push_back(each.*name);
    return suggestion(typed, names);
}

} // namespace clew
