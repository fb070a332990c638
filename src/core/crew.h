// Use no std::barrier, latch, semaphore or atomic wait here. On Windows, libstdc++ 12 tests their value outside its
// lock, so a wake-up can be lost, and the program then hangs.

#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace clew {

/// Threads that last for a whole search, since each has caches of its own.
class Crew {
public:
    explicit Crew(unsigned members) : size(members) {
        for (unsigned i = 1; i < size; ++i) threads_.emplace_back(&Crew::serve, this, i);
    }
    Crew(const Crew&) = delete;
    Crew& operator=(const Crew&) = delete;
    ~Crew() {
        std::unique_lock lock(mutex_);
        isOver_ = true;
        posted_.notify_all();
        lock.unlock();
        for (std::thread& each : threads_) each.join();
    }

    using Job = std::function<void(unsigned member, size_t item)>;
    const unsigned size;

    /// Does the job once for each item. The caller is member 0, and waits only for the members that woke in time to
    /// help.
    void share(size_t items, const Job& job) {
        std::unique_lock lock(mutex_);
        job_ = &job;
        items_ = items;
        next_ = 0;
        if (items > 1) posted_.notify_all();
        work(0, lock);
        finished_.wait(lock, [this] { return working_ == 0; });
    }

private:
    void serve(unsigned member) {
        std::unique_lock lock(mutex_);
        for (;;) {
            posted_.wait(lock, [this] { return isOver_ || next_ < items_; });
            if (isOver_) return;
            work(member, lock);
            finished_.notify_one();
        }
    }

    void work(unsigned member, std::unique_lock<std::mutex>& lock) {
        ++working_;
        lock.unlock();
        for (size_t item = next_++; item < items_; item = next_++) (*job_)(member, item);
        lock.lock();
        --working_;
    }

    std::mutex mutex_;
    std::condition_variable posted_;
    std::condition_variable finished_;
    const Job* job_ = nullptr; ///< It and `items_` change only while nobody is working.
    size_t items_ = 0;
    std::atomic<size_t> next_ = 0;
    unsigned working_ = 0;
    bool isOver_ = false;
    std::vector<std::thread> threads_;
};

} // namespace clew
