#pragma once

#include "session/session.h"
#include "tool/testing/test_kit.h"

namespace clew {

/// For a session of a game that has the test kit and the tests' scripts. With no case, its first tick only lists them.
std::function<void(World&)> choosingCase(const std::string& script, std::optional<u32> chosen);

/// What stands outside the World while a scripted case runs.
class CaseRun {
public:
    /// For the World's next tick.
    [[nodiscard]] Input inputFor(const World& world) const;
    void note(const Requests& requests);
    /// After a tick.
    static bool isOver(const World& world);

private:
    std::multimap<i64, std::string> releases_;
};

} // namespace clew
