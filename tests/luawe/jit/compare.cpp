// compare FIRST COUNT: holds the tiers against each other on that many random programs. tiers_test.cpp does the same
// natively; this is for Wine, and for Node, which runs the WebAssembly tier.

#include "compare_tiers.h"

int main(int /*count*/, char** arguments) {
    const clew::u64 first = std::stoull(arguments[1]);
    const clew::u64 count = std::stoull(arguments[2]);
    clew::u64 regions = 0;
    for (clew::u64 seed = first; seed < first + count; ++seed) {
        clew::testing::TierComparison comparison(seed);
        if (const std::string difference = comparison.difference(); !difference.empty()) {
            fmt::print("{}\n{}", comparison.text, difference);
            return 1;
        }
        regions += comparison.regionsCompiled;
    }
    fmt::print("{} programs agree, in {} regions\n", count, regions);
    return regions > count ? 0 : 1;
}
