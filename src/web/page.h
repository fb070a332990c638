#pragma once

#include "session/store.h"

namespace clew {

/// Calls one of the functions of `host` in export/loader.js. Nothing if that gives null; refuses if it throws.
std::optional<std::string> askPage(const char* verb, const std::string& key = {}, std::string_view bytes = {});

/// The browser's storage for this game; see export/storage.js.
class PageStore final : public Store {
public:
    std::optional<std::string> read(const std::string& key, size_t /*most*/) override { return askPage("read", key); }
    void write(const std::string& key, std::string_view bytes) override { askPage("write", key, bytes); }
    void erase(const std::string& key) override { askPage("erase", key); }
    std::vector<std::string> keys() override;
    u64 revision() override;
    std::vector<Text> takeProblems() override;
};

} // namespace clew
