#pragma once

#include "import/po.h"

namespace clew {

/// Gives each entry of `now` that is new, and is a rewording of one of `gone`, that one's translation, as fuzzy.
/// `before` is the whole catalogue as it was, and `gone` are positions in it. Returns those that were carried over.
std::vector<size_t> carryOverRewordings(
    std::span<const po::Entry> before, std::span<const size_t> gone, std::span<po::Entry> now);

} // namespace clew
