// Fails unless each item of each job is done once. A lost wake-up makes it hang.

#include "core/crew.h"

#include <algorithm>

int main() {
    for (unsigned crews = 0; crews < 100; ++crews) {
        clew::Crew crew(2 + crews % 3);
        for (unsigned jobs = 0; jobs < 200; ++jobs) {
            std::vector<int> done(jobs % 5);
            crew.share(done.size(), [&](unsigned /*member*/, size_t item) {
                // Items of many lengths end at every point of another thread's way to sleep.
                for (std::atomic<size_t> left = item * jobs * 7; left > 0;) --left;
                ++done[item];
            });
            if (std::ranges::count(done, 1) != std::ssize(done)) return 1;
        }
    }
    return 0;
}
