#include "desktop/frame_pacer.h"

#include <gmock/gmock.h>

#include <deque>

namespace clew::testing {
namespace {

constexpr u64 nanosInASecond = 1'000'000'000;

struct Paced {
    double frames = 0; ///< In a second.
    double waited = 0; ///< The share of swaps that had to.
    u64 repeats = 0;   ///< Times that the display had nothing new.
};

/// Twenty seconds against a display whose true rate is a little off its word, as most are. Its driver holds `queue`
/// frames before a swap waits; with none it ignores vsync. Each sleep is up to 1.2 ms too long.
Paced pace(double hertz, double error, size_t queue, bool hasVsync) {
    const auto period = static_cast<u64>(nanosInASecond / hertz);
    const auto truePeriod = static_cast<u64>(nanosInASecond / (hertz * (1 + error)));
    FramePacer pacer;
    std::deque<u64> showings;
    u64 noise = 1;
    const auto upTo = [&](u64 most) {
        return (noise = noise * 6364136223846793005 + 1442695040888963407) / 65536 % most;
    };
    Paced paced;
    for (u64 now = nanosInASecond, last = 0; now < 26 * nanosInASecond;) {
        const bool counts = now >= 6 * nanosInASecond;
        now += 1'000'000 + upTo(2'000'000);
        std::erase_if(showings, [&](u64 at) { return at <= now; });
        const u64 shown = std::max(last + truePeriod, (now / truePeriod + 1) * truePeriod);
        paced.repeats += counts && shown > last + truePeriod ? 1 : 0;
        showings.push_back(last = shown);
        if (queue > 0 && showings.size() >= queue) {
            now = showings.front();
            paced.waited += counts ? 1 : 0;
        }
        paced.frames += counts ? 1 : 0;
        if (const u64 sleep = pacer.sleepAfter(now, period, hasVsync); sleep > 0) now += sleep + upTo(1'200'000);
    }
    return {paced.frames / 20, paced.waited / paced.frames, paced.repeats};
}

TEST(Pacing, TheSwapSetsThePaceHoweverManyFramesTheDriverQueues) {
    for (const double hertz : {60, 144}) {
        for (const double error : {-0.001, 0.0, 0.005}) {
            for (const size_t queue : {1, 2, 3, 4}) {
                SCOPED_TRACE(fmt::format("{} Hz, off by {}, a queue of {}", hertz, error, queue));
                const Paced paced = pace(hertz, error, queue, true);
                EXPECT_NEAR(paced.frames, hertz * (1 + error), 0.06);
                EXPECT_GT(paced.waited, 0.99);
                EXPECT_EQ(paced.repeats, 0);
            }
        }
    }
}

TEST(Pacing, WithNoVsyncTheDeadlinesKeepTheRate) {
    for (const double hertz : {60, 144}) {
        EXPECT_NEAR(pace(hertz, 0, 0, false).frames, hertz, 0.06);
        EXPECT_NEAR(pace(hertz, 0, 0, true).frames, hertz * 1.02, hertz * 0.02) << "where it is asked for in vain";
    }
}

TEST(Pacing, AStallIsNotMadeUpFor) {
    FramePacer pacer;
    pacer.sleepAfter(nanosInASecond, 100, false);
    EXPECT_EQ(pacer.sleepAfter(2 * nanosInASecond, 100, false), 0);
    EXPECT_EQ(pacer.sleepAfter(2 * nanosInASecond, 100, false), 0);
    EXPECT_EQ(pacer.sleepAfter(2 * nanosInASecond, 100, false), 100);
}

} // namespace
} // namespace clew::testing
