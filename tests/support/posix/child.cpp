#include "support/child.h"

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <stdexcept>
#include <utility>

namespace difbuild::test {
namespace {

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

struct Child::Handles {
    int id = 0;
    int out = -1;
    int err = -1;
};

Child::Child(const Launch& launch) : handles_(std::make_unique<Handles>()) {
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
    *handles_ = {fork(), out[0], err[0]};
    if (id() < 0) throw std::runtime_error("cannot start a process");
    if (id() == 0) become(launch, out[1], launch.terminal ? out[1] : err[1]);
    close(out[1]);
    if (!launch.terminal) close(err[1]);
}

Child::~Child() {
    signal(SIGKILL);
    wait();
    for (const int stream : {handles_->out, handles_->err}) {
        if (stream >= 0) close(stream);
    }
}

Child::Heard Child::read(Run& printed, int wait_ms) {
    if (handles_->out < 0 && handles_->err < 0) return Heard::end;
    std::array<pollfd, 2> streams{pollfd{handles_->out, POLLIN, 0}, pollfd{handles_->err, POLLIN, 0}};
    if (poll(streams.data(), streams.size(), wait_ms) == 0) return Heard::nothing;
    const auto take = [](const pollfd& polled, int& stream, std::string& text) {
        if (polled.revents == 0) return;
        std::array<char, 65536> buffer{};
        const ssize_t size = ::read(stream, buffer.data(), buffer.size());
        if (size > 0) text.append(buffer.data(), size);
        if (size <= 0) close(std::exchange(stream, -1));
    };
    take(streams[0], handles_->out, printed.out);
    take(streams[1], handles_->err, printed.err);
    return Heard::something;
}

int Child::wait() {
    int status = 0;
    if (id() > 0) waitpid(std::exchange(handles_->id, 0), &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void Child::signal(int number) const {
    if (id() > 0) kill(id(), number);
}

void Child::pause(bool paused) const {
    signal(paused ? SIGSTOP : SIGCONT);
}

int Child::id() const {
    return handles_->id;
}

}  // namespace difbuild::test
