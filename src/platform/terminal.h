#pragma once

#include <cstdint>
#include <string_view>

namespace difbuild {

// Standard output and standard error, wherever they lead.
class Terminal {
public:
    enum class Stream : std::uint8_t { output, error };

    virtual ~Terminal() = default;
    // UTF-8, flushed at once.
    virtual void write(Stream stream, std::string_view text) = 0;
    // The width of the screen that the stream leads to, which understands ANSI escapes. 0 for a file or a
    // pipe.
    virtual int columns(Stream stream) const = 0;
};

}  // namespace difbuild
