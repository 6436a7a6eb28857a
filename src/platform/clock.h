#pragma once

#include <cstdint>

namespace difbuild {

// The time of day, on the scale of the disk's time stamps. Thread-safe.
class Clock {
public:
    virtual ~Clock() = default;
    // In nanoseconds since 1970.
    virtual std::int64_t now() const = 0;
};

}  // namespace difbuild
