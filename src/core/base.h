#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace clew {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i32 = std::int32_t;
using i64 = std::int64_t;

/// A request that cannot be met, through no fault of the engine's. Whoever knows where the request came
/// from catches it and adds the place: the VM makes it a script error, and a reader a Diagnostic.
struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

[[noreturn]] void throwError(fmt::string_view format, fmt::format_args args);

template <class... Args> [[noreturn]] void raise(fmt::format_string<Args...> format, const Args&... args) {
    throwError(format, fmt::make_format_args(args...));
}

/// Runs `attempt`, and gives the reason if it was refused.
template <class Attempt> std::optional<std::string> errorOf(Attempt&& attempt) {
    try {
        attempt();
        return std::nullopt;
    } catch (const Error& error) {
        return error.what();
    } catch (const std::bad_alloc&) {
        return "this machine has run out of memory";
    }
}

[[noreturn]] void assertionFailed(const char* file, int line, const char* message);

} // namespace clew

/// For the engine's own bugs. It stays on in every build.
#define CLEW_ASSERT(condition, message) ((condition) ? void() : ::clew::assertionFailed(__FILE__, __LINE__, message))
