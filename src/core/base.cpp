#include "core/base.h"

#include <cstdio>
#include <cstdlib>

namespace clew {

void throwError(fmt::string_view format, fmt::format_args args) { throw Error(fmt::vformat(format, args)); }

void assertionFailed(const char* file, int line, const char* message) {
    fmt::print(stderr, "{}:{}: a bug in Clew: {}\n", file, line, message);
    std::abort();
}

} // namespace clew
