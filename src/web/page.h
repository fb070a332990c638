#pragma once

#include "session/store.h"

namespace clew {

/// Calls one of the functions of `host` in export/loader.js. Nothing if that gives null; refuses if it throws.
std::optional<std::string> askPage(const char* verb, const std::string& key = {}, std::string_view bytes = {});

/// The browser's storage, under a game's id.
class PageStore final : public Store {
public:
    explicit PageStore(const std::string& id) : prefix_("clew/" + id + "/") {}

    std::optional<std::string> read(const std::string& key, size_t most) override;
    void write(const std::string& key, std::string_view bytes) override;
    void erase(const std::string& key) override { askPage("erase", prefix_ + key); }
    std::vector<std::string> keys() override;

private:
    std::string prefix_;
};

} // namespace clew
