#pragma once

#include "desktop/mirrored_store.h"
#include "player/service.h"

namespace clew {

/// Achievements, cloud saves and the client's language, through the flat C interface of Valve's library. It does
/// nothing unless that library is in `folder`, and Steam is running.
class Steam final : public Service {
public:
    explicit Steam(Path folder);
    ~Steam() override;

    void start(const Game& game, Session::Options& options) override;
    void tick(const World& world, const Requests& requests, Input& next) override;
    void stop() override;

private:
    class Library;
    class Cloud;

    Store& storeOfAccount(FolderStore& usual, u64 account);

    Path folder_;
    std::unique_ptr<Library> library_;
    std::unique_ptr<Cloud> cloud_;
    std::optional<FolderStore> accountStore_;
    std::optional<MirroredStore> store_;
    std::vector<std::string> unreported_;
    i64 ticks_ = 0;
};

} // namespace clew
