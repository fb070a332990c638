#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace clew {

/// A vector or a string for work that comes round every frame. It begins empty, with the storage that an earlier one
/// left on this thread, so it allocates only to outgrow that. It must not be static or thread_local.
template <class Container> class Scratch : public Container {
public:
    Scratch() noexcept {
        std::vector<Container>& left = spares();
        if (left.empty()) return;
        this->swap(left.back());
        left.pop_back();
    }
    template <class Range> explicit Scratch(const Range& items) : Scratch() {
        this->assign(items.begin(), items.end());
    }
    Scratch(const Scratch& other) : Scratch() { *this = other; }
    Scratch(Scratch&& other) noexcept : Scratch() { this->swap(other); }
    Scratch& operator=(const Scratch& other) = default;
    Scratch& operator=(Scratch&& other) noexcept {
        this->swap(other);
        return *this;
    }
    ~Scratch() {
        this->clear();
        spares().emplace_back().swap(*this);
    }

private:
    static std::vector<Container>& spares() {
        thread_local std::vector<Container> left;
        return left;
    }
};

template <class T> using ScratchList = Scratch<std::vector<T>>;
using ScratchString = Scratch<std::string>;

/// A stable sort that takes no buffer. It is quick for a list that is short or nearly in order.
template <class List, class Key> void sortInPlace(List& list, Key key) {
    for (auto each = list.begin(); each != list.end(); ++each) {
        const auto place = std::ranges::upper_bound(list.begin(), each, std::invoke(key, *each), {}, key);
        std::rotate(place, each, each + 1);
    }
}

} // namespace clew
