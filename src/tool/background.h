#pragma once

#include <atomic>
#include <functional>
#include <thread>

namespace clew {

/// A thread that is asked to stop, and waited for, as this ends. Apple's library has no std::jthread.
class Background {
public:
    explicit Background(std::function<void(const std::atomic<bool>& isStopping)> work)
        : thread_(std::move(work), std::cref(isStopping_)) {}
    Background(const Background&) = delete;
    Background& operator=(const Background&) = delete;
    ~Background() { stop(); }

    void stop() {
        isStopping_ = true;
        if (thread_.joinable()) thread_.join();
    }

private:
    std::atomic<bool> isStopping_ = false;
    std::thread thread_;
};

} // namespace clew
