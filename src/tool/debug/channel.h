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
        static const Lenient<Request> type;
        session_->registerHandler(&type, [handler](const void* request, const Succeed& succeed, const Fail& fail) {
            typename Request::Response response;
            const dap::TypeInfo* answer = dap::TypeOf<decltype(response)>::type();
            if (const auto why = errorOf([&] { handler(*static_cast<const Request*>(request), response); }))
                fail(answer, dap::Error(textOf(*why)));
            else
                succeed(answer, &response);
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
    using Succeed = dap::Session::RequestHandlerSuccessCallback;
    using Fail = dap::Session::RequestHandlerErrorCallback;

    /// cppdap never answers a request that it cannot read, and cannot read one that leaves out `arguments`. With this,
    /// what is not read keeps its default.
    template <class Request> struct Lenient final : dap::BasicTypeInfo<Request> {
        Lenient() : dap::BasicTypeInfo<Request>(dap::TypeOf<Request>::type()->name()) {}
        bool deserialize(const dap::Deserializer* from, void* request) const override {
            dap::TypeOf<Request>::type()->deserialize(from, request);
            return true;
        }
    };

    void read();

    std::unique_ptr<dap::Session> session_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::function<void()> request_; ///< The reader waits until it has been handled.
    std::atomic<bool> isOpen_ = true;
    std::thread reader_;
};

} // namespace clew
