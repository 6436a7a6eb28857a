// For platform's own sources only, since it brings in libuv.
#pragma once

#include <uv.h>

#include "base/diagnostics/diagnostic.h"

namespace difbuild {

// Closes the handles that are left on it, so declare it after them.
class EventLoop {
public:
    EventLoop() {
        if (const int code = uv_loop_init(&loop_); code != 0) {
            throw Error(std::string("cannot wait for events: ") + uv_strerror(code));
        }
    }
    EventLoop(const EventLoop&) = delete;
    EventLoop& operator=(const EventLoop&) = delete;
    ~EventLoop() {
        const auto close = [](uv_handle_t* handle, void*) {
            if (uv_is_closing(handle) == 0) uv_close(handle, nullptr);
        };
        uv_walk(&loop_, close, nullptr);
        uv_run(&loop_, UV_RUN_DEFAULT);
        uv_loop_close(&loop_);
    }
    uv_loop_t* get() { return &loop_; }

private:
    uv_loop_t loop_{};
};

}  // namespace difbuild
