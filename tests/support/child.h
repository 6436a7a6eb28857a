// The system's side of a Process, in posix/ and windows/.
#pragma once

#include "support/program.h"

namespace difbuild::test {

class Child {
public:
    explicit Child(const Launch& launch);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child();

    enum class Heard { something, nothing, end };
    // Appends what it has printed, waiting for at most so long.
    Heard read(Run& printed, int wait_ms);
    // Its exit status.
    int wait();
    void signal(int number) const;
    void pause(bool paused) const;
    int id() const;

private:
    struct Handles;
    std::unique_ptr<Handles> handles_;
};

}  // namespace difbuild::test
