#include "tool/debug/channel.h"

#include "core/strings.h"
#include "desktop/process.h"

#include <dap/io.h>

namespace clew {

DapChannel::DapChannel() : session_(dap::Session::create()) {
    readStandardInputAsBytes();
    session_->onError([](const char* message) { fmt::print(stderr, "{}\n", message); });
    session_->connect(dap::file(stdin, false), dap::file(stdout, false));
}

void DapChannel::start() { reader_ = std::thread(&DapChannel::read, this); }

void DapChannel::read() {
    while (isOpen_) {
        std::function<void()> request = session_->getPayload();
        if (!request && (std::feof(stdin) || std::ferror(stdin))) request = [this] { close(); };
        std::unique_lock lock(mutex_);
        request_ = std::move(request);
        changed_.notify_all();
        changed_.wait(lock, [this] { return !request_; });
    }
}

bool DapChannel::serve(std::chrono::milliseconds patience) {
    std::unique_lock lock(mutex_);
    if (patience.count() > 0) changed_.wait_for(lock, patience, [this] { return request_ != nullptr; });
    if (!request_) return false;
    std::exchange(request_, nullptr)();
    changed_.notify_all();
    return true;
}

std::string DapChannel::textOf(std::string_view bytes) {
    std::string text;
    for (size_t at = 0; at < bytes.size();) appendUtf8(text, decodeUtf8(bytes, at).value_or(U'\uFFFD'));
    return text;
}

} // namespace clew
