// Where all that difbuild says goes. Results go to stdout, as text or as JSON events; diagnostics and the
// progress line go to stderr. Every line is flushed. Not thread-safe.
#pragma once

#include <string>

#include "base/diagnostics/diagnostic.h"
#include "cli/arguments/command.h"
#include "cli/output/event.h"

namespace difbuild {

enum class Colour : std::uint8_t { none = 0, red = 31, green = 32, yellow = 33, cyan = 36 };

class Console {
public:
    Console(System& system, bool json);
    explicit Console(const Invocation& invocation) : Console(invocation.system, invocation.has("--json")) {}
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;
    ~Console() { clear_progress(); }

    bool is_json() const { return json_; }
    bool is_terminal() const { return columns_ > 0; }
    std::int64_t elapsed_ns() const;
    // "14:05:09", in the user's time zone.
    std::string time_of_day() const;

    // Each of these two is silent in the other's mode.
    void emit(const Event& event);
    void say(std::string_view line);

    // As `say`, in colour if stdout is a terminal.
    void conclude(std::string_view line, Colour colour);

    void diagnostic(const Diagnostic& diagnostic);
    // A line on stderr that is no diagnostic, such as that we are waiting.
    void remark(std::string_view line);
    // On a terminal, replaces the live line.
    void progress(std::size_t finished, std::size_t total, std::string_view doing);
    void done(bool ok);

private:
    std::string paint(std::string_view text, Colour colour) const;
    void clear_progress();
    void write_line(Terminal::Stream stream, std::string_view line);

    Terminal& terminal_;
    const Clock& clock_;
    bool json_;
    int columns_;
    bool colour_;
    bool progress_shown_ = false;
    std::int64_t start_ns_;
};

}  // namespace difbuild
