#pragma once

#include <memory>
#include <string>

namespace clew {

/// The system's own speech: SAPI on Windows, and elsewhere Speech Dispatcher, if its library is there.
class SystemSpeech {
public:
    SystemSpeech();
    SystemSpeech(const SystemSpeech&) = delete;
    SystemSpeech& operator=(const SystemSpeech&) = delete;
    ~SystemSpeech();

    /// After what it is saying. False if it cannot.
    bool say(const std::string& text, const std::string& language);
    void stop();

private:
    struct Connection;
    std::unique_ptr<Connection> connection_;
};

} // namespace clew
