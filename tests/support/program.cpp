#include "support/program.h"

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <nlohmann/json.hpp>
#include <set>

#include "base/text/text.h"
#include "support/paths.h"

namespace difbuild::test {
namespace {

constexpr int patience_ms = 60'000;

std::string plain(const nlohmann::json& value) {
    return value.is_string() ? value.get<std::string>() : value.dump();
}

std::string gather(const std::vector<Event>& events, const std::string& status, const std::string& key) {
    std::set<std::string> values;
    for (const Event& event : events) {
        if (event["status"] == status) values.insert(event[key]);
    }
    return join(Words(values.begin(), values.end()), " ");
}

std::array<int, 2> open_pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("cannot open a pipe");
    return ends;
}

}  // namespace

void become(Launch launch, int out, int err) {
    dup2(out, STDOUT_FILENO);
    dup2(err, STDERR_FILENO);
    for (std::string& variable : launch.environment) putenv(variable.data());
    std::vector<char*> pointers(launch.words.size() + 1);
    for (std::size_t i = 0; i < launch.words.size(); ++i) pointers[i] = launch.words[i].data();
    if (chdir(launch.folder.c_str()) == 0) execvp(launch.words.front().c_str(), pointers.data());
    _exit(127);
}

std::string Event::operator[](const std::string& key) const {
    const auto found = fields.find(key);
    return found == fields.end() ? "" : found->second;
}

std::vector<Event> Run::events(const std::string& kind) const {
    std::vector<Event> found;
    for (const std::string_view line : split(out, "\n")) {
        const auto object = nlohmann::json::parse(line);
        if (object.at("event") != kind) continue;
        Event& event = found.emplace_back();
        for (const auto& [key, value] : object.items()) {
            std::string& text = event.fields[key] = value.is_array() ? "" : plain(value);
            for (std::size_t i = 0; value.is_array() && i < value.size(); ++i) text += plain(value[i]) + '\n';
        }
    }
    return found;
}

std::string Run::stages(const std::string& wanted) const {
    return gather(events("stage"), wanted, "stage");
}

std::string Run::outputs(const std::string& wanted) const {
    return gather(events("output"), wanted, "path");
}

bool Run::says(const std::string& text) const {
    return out.find(text) != std::string::npos || err.find(text) != std::string::npos;
}

Process::Process(const Launch& launch) {
    std::array<int, 2> out{-1, -1};
    std::array<int, 2> err{-1, -1};
    if (launch.terminal) {
        const winsize size{24, 80, 0, 0};
        if (openpty(&out[0], &out[1], nullptr, nullptr, &size) != 0)
            throw std::runtime_error("cannot open a terminal");
    } else {
        out = open_pipe();
        err = open_pipe();
    }
    id_ = fork();
    if (id_ < 0) throw std::runtime_error("cannot start a process");
    if (id_ == 0) become(launch, out[1], launch.terminal ? out[1] : err[1]);
    close(out[1]);
    if (!launch.terminal) close(err[1]);
    out_ = out[0];
    err_ = err[0];
}

Process::~Process() {
    signal(SIGKILL);
    if (id_ > 0) waitpid(id_, nullptr, 0);
    for (const int stream : {out_, err_}) {
        if (stream >= 0) close(stream);
    }
}

void Process::signal(int number) const {
    if (id_ > 0) kill(id_, number);
}

bool Process::read_more(bool block) {
    if (out_ < 0 && err_ < 0) return false;
    std::array<pollfd, 2> streams{pollfd{out_, POLLIN, 0}, pollfd{err_, POLLIN, 0}};
    if (poll(streams.data(), streams.size(), block ? patience_ms : 0) == 0) {
        if (block) throw std::runtime_error("the program fell silent after: " + pending_.out + pending_.err);
        return false;
    }
    const auto take = [](const pollfd& polled, int& stream, std::string& text) {
        if (polled.revents == 0) return;
        std::array<char, 65536> buffer{};
        const ssize_t size = read(stream, buffer.data(), buffer.size());
        if (size > 0) text.append(buffer.data(), size);
        if (size <= 0) close(std::exchange(stream, -1));
    };
    take(streams[0], out_, pending_.out);
    take(streams[1], err_, pending_.err);
    return true;
}

Run Process::wait_for(const std::string& text) {
    for (;;) {
        for (std::string Run::*stream : {&Run::out, &Run::err}) {
            const std::size_t end = (pending_.*stream).find('\n', (pending_.*stream).find(text));
            if (end == std::string::npos) continue;
            while (read_more(false)) {
            }
            Run seen{.out = stream == &Run::out ? pending_.out.substr(0, end + 1) : "",
                     .err = stream == &Run::err ? pending_.err.substr(0, end + 1) : pending_.err};
            pending_.out.erase(0, seen.out.size());
            pending_.err.erase(0, seen.err.size());
            return seen;
        }
        if (!read_more(true))
            throw std::runtime_error("the program ended without saying '" + text + "': " + pending_.out +
                                     pending_.err);
    }
}

Run Process::finish() {
    while (read_more(true)) {
    }
    int status = 0;
    if (id_ > 0) waitpid(std::exchange(id_, 0), &status, 0);
    pending_.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return std::exchange(pending_, {});
}

Run run(const Launch& launch) {
    return Process(launch).finish();
}

Launch difbuild_in(const Folder& folder, Words arguments) {
    arguments.insert(arguments.begin(), program_path("difbuild"));
    return {folder.path(), std::move(arguments)};
}

Run difbuild(const Folder& folder, Words arguments) {
    return run(difbuild_in(folder, std::move(arguments)));
}

Run difbuild_json(const Folder& folder, Words arguments) {
    arguments.emplace_back("--json");
    return difbuild(folder, std::move(arguments));
}

}  // namespace difbuild::test
