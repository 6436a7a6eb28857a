#include <fmt/core.h>
#include <uv.h>

#include <unistd.h>
#include <algorithm>
#include <array>
#include <csignal>

#include "base/diagnostics/diagnostic.h"
#include "platform/posix/posix.h"
#include "platform/posix/uv_loop.h"

namespace difbuild::posix {
namespace {

constexpr int cancel_check_ms = 10;

struct Capture {
    uv_pipe_t pipe{};
    std::array<char, 16384> buffer{};
    Bytes bytes;

    uv_stdio_container_t attach(uv_loop_t* loop) {
        uv_pipe_init(loop, &pipe, 0);
        pipe.data = this;
        return {static_cast<uv_stdio_flags>(UV_CREATE_PIPE | UV_WRITABLE_PIPE), {stream()}};
    }
    uv_stream_t* stream() { return reinterpret_cast<uv_stream_t*>(&pipe); }

    void start() {
        const auto lend = [](uv_handle_t* handle, std::size_t, uv_buf_t* lent) {
            auto& space = static_cast<Capture*>(handle->data)->buffer;
            *lent = uv_buf_init(space.data(), space.size());
        };
        uv_read_start(stream(), lend, [](uv_stream_t* from, ssize_t size, const uv_buf_t* filled) {
            auto& self = *static_cast<Capture*>(from->data);
            if (size > 0) self.bytes.append(filled->base, size);
            if (size < 0 || self.bytes.size() > max_file_size) {
                uv_read_stop(from);
            }
        });
    }
};

struct Child {
    uv_process_t process{};
    bool running = true;
    ProcessResult result;
};

// As exec takes them: with a null at the end.
std::vector<char*> pointers_to(const std::vector<std::string>& texts) {
    std::vector<char*> pointers;
    pointers.reserve(texts.size() + 1);
    for (const std::string& text : texts) pointers.push_back(const_cast<char*>(text.c_str()));
    pointers.push_back(nullptr);
    return pointers;
}

std::vector<std::string> environment_with(const std::vector<std::string>& added) {
    std::vector<std::string> all = added;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view ours = *entry;
        const auto replaces = [&](const std::string& one) {
            return one.starts_with(ours.substr(0, ours.find('=') + 1));
        };
        if (std::ranges::none_of(added, replaces)) all.emplace_back(ours);
    }
    return all;
}

}  // namespace

ProcessResult run_process(const ProcessRequest& request, const std::function<bool()>& cancelled) {
    Child child;
    Capture output;
    Capture errors;
    uv_timer_t tick{};
    EventLoop loop;

    const std::vector<std::string> environment = environment_with(request.environment);
    std::vector<char*> pointers = pointers_to(request.arguments);
    std::vector<char*> variables = pointers_to(environment);
    std::array streams{uv_stdio_container_t{UV_IGNORE, {}}, output.attach(loop.get()),
                       errors.attach(loop.get())};
    uv_process_options_t options{};
    options.file = pointers.front();
    options.args = pointers.data();
    options.env = variables.data();
    options.cwd = request.folder.c_str();
    options.stdio = streams.data();
    options.stdio_count = streams.size();
    options.flags = UV_PROCESS_DETACHED;  // A group of its own, to end as one.
    options.exit_cb = [](uv_process_t* process, std::int64_t status, int signal) {
        auto& self = *static_cast<Child*>(process->data);
        self.running = false;
        self.result = {static_cast<int>(status), signal};
    };
    child.process.data = &child;
    if (const int code = uv_spawn(loop.get(), &child.process, &options); code != 0) {
        throw Error(fmt::format("cannot run '{}': {}; check the command's first word",
                                request.arguments.front(), uv_strerror(code)));
    }
    output.start();
    errors.start();
    uv_timer_init(loop.get(), &tick);
    uv_timer_start(
        &tick, [](uv_timer_t*) {}, cancel_check_ms, cancel_check_ms);

    const auto captured = [&] { return output.bytes.size() + errors.bytes.size(); };
    while (child.running) {
        uv_run(loop.get(), UV_RUN_ONCE);
        if (child.running && (cancelled() || captured() > max_file_size))
            uv_kill(-child.process.pid, SIGKILL);
    }
    // Not until the pipes close: something that it started, such as a game, may keep them open.
    for (std::size_t before = -1; before != captured();) {
        before = captured();
        uv_run(loop.get(), UV_RUN_NOWAIT);
    }
    child.result.output = std::move(output.bytes);
    child.result.errors = std::move(errors.bytes);
    return std::move(child.result);
}

}  // namespace difbuild::posix
