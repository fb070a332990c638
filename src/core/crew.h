#pragma once

#include <atomic>
#include <barrier>
#include <functional>
#include <thread>

namespace clew {

/// Threads that last for a whole search, since each has caches of its own.
class Crew {
public:
    explicit Crew(unsigned members) : size(members), gate_(members) {
        for (unsigned i = 1; i < size; ++i) {
            threads_.emplace_back([this, i] {
                for (gate_.arrive_and_wait(); job_; gate_.arrive_and_wait()) {
                    work(i);
                    gate_.arrive_and_wait();
                }
            });
        }
    }
    Crew(const Crew&) = delete;
    Crew& operator=(const Crew&) = delete;
    ~Crew() {
        job_ = nullptr;
        gate_.arrive_and_wait();
        for (std::thread& each : threads_) each.join();
    }

    using Job = std::function<void(unsigned member, size_t item)>;
    const unsigned size;

    void share(size_t items, const Job& job) {
        job_ = &job;
        items_ = items;
        next_ = 0;
        if (items > 1) gate_.arrive_and_wait();
        work(0);
        if (items > 1) gate_.arrive_and_wait();
    }

private:
    void work(unsigned member) {
        for (size_t item = next_++; item < items_; item = next_++) (*job_)(member, item);
    }

    std::barrier<> gate_;
    const Job* job_ = nullptr;
    size_t items_ = 0;
    std::atomic<size_t> next_ = 0;
    std::vector<std::thread> threads_;
};

} // namespace clew
