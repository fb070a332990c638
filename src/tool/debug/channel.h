#pragma once

#include "core/base.h"

#include <dap/protocol.h>
#include <dap/session.h>

#include <condition_variable>
#include <thread>

namespace clew {

/// The Debug Adapter Protocol on standard input and output. A thread reads, and each request is then handled by whoever
/// calls `serve`, so nothing else needs a lock.
class DapChannel {
public:
    DapChannel();
    DapChannel(const DapChannel&) = delete;
    DapChannel& operator=(const DapChannel&) = delete;
    /// It must not be open.
    ~DapChannel() { reader_.join(); }

    /// A refusal becomes the request's error.
    template <class Request, class Handler> void handle(Handler handler) {
        session_->registerHandler(
            [handler](const Request& request) -> dap::ResponseOrError<typename Request::Response> {
                typename Request::Response response;
                if (const std::optional<std::string> why = errorOf([&] { handler(request, response); }))
                    return dap::Error(textOf(*why));
                return response;
            });
    }
    template <class Event> void send(const Event& event) { session_->send(event); }

    /// Once all the handlers are there.
    void start();
    /// Handles a request, if one comes within that time. False if none did.
    bool serve(std::chrono::milliseconds patience);
    /// For a handler: no request is read after this one.
    void close() { isOpen_ = false; }
    [[nodiscard]] bool isOpen() const { return isOpen_; }

    /// JSON can hold only UTF-8, and a script's strings are any bytes.
    static std::string textOf(std::string_view bytes);

private:
    void read();

    std::unique_ptr<dap::Session> session_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::function<void()> request_; ///< The reader waits until it has been handled.
    std::atomic<bool> isOpen_ = true;
    std::thread reader_;
};

} // namespace clew
