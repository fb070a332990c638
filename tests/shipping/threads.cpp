// Fails unless each thread's variables are still whole as they are destroyed.

#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <thread>

namespace {

std::atomic<int> whole = 0;

struct Marked {
    std::array<int, 16> marks{};
    Marked() { marks.fill(7); }
    Marked(const Marked&) = delete;
    Marked& operator=(const Marked&) = delete;
    ~Marked() {
        // If its own memory has been freed, these take it.
        std::array<std::unique_ptr<char[]>, 64> others;
        for (size_t i = 0; i < others.size(); ++i) others[i] = std::make_unique<char[]>(sizeof(Marked) + i / 2);
        if (std::count(marks.begin(), marks.end(), 7) == 16) ++whole;
    }
};

} // namespace

int main() {
    for (int i = 0; i < 20; ++i) std::thread([] { thread_local Marked marked; }).join();
    return whole == 20 ? 0 : 1;
}
