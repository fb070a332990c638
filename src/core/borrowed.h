#pragma once // Public.

#include <algorithm>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace clew {

/// A vector or a string for work that comes round every frame. It begins empty, with the storage that an earlier one
/// left on this thread, so it allocates only to outgrow that. It must not be static or thread_local.
template <class Container> class Borrowed : public Container {
public:
    Borrowed() noexcept {
        std::vector<Container>& left = spares();
        if (left.empty()) return;
        this->swap(left.back());
        left.pop_back();
    }
    template <class Range> explicit Borrowed(const Range& items) : Borrowed() {
        this->assign(items.begin(), items.end());
    }
    Borrowed(const Borrowed& other) : Borrowed() { *this = other; }
    Borrowed(Borrowed&& other) noexcept : Borrowed() { this->swap(other); }
    Borrowed& operator=(const Borrowed& other) = default;
    Borrowed& operator=(Borrowed&& other) noexcept {
        this->swap(other);
        return *this;
    }
    ~Borrowed() {
        this->clear();
        spares().emplace_back().swap(*this);
    }

private:
    static std::vector<Container>& spares() {
        thread_local std::vector<Container> left;
        return left;
    }
};

template <class T> using BorrowedList = Borrowed<std::vector<T>>;
using BorrowedString = Borrowed<std::string>;

/// A stable sort that takes no buffer. It is quick for a list that is short or nearly in order.
template <class List, class Key> void sortInPlace(List& list, Key key) {
    for (auto each = list.begin(); each != list.end(); ++each) {
        const auto place = std::ranges::upper_bound(list.begin(), each, std::invoke(key, *each), {}, key);
        std::rotate(place, each, each + 1);
    }
}

} // namespace clew
