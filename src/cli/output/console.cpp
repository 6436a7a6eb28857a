#include "cli/output/console.h"

#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <utility>

namespace difbuild {
namespace {

using Stream = Terminal::Stream;

constexpr std::size_t bar_width = 20;

// A name in a map or on the disk must not steer the terminal.
std::string printable(std::string_view text) {
    std::string result(text);
    for (char& c : result) {
        if (static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t') c = '?';
    }
    return result;
}

}  // namespace

Console::Console(System& system, bool json)
    : terminal_(system.terminal()),
      clock_(system.clock()),
      json_(json),
      columns_(system.variable("TERM") == "dumb" ? 0 : terminal_.columns(Stream::error)),
      colour_(columns_ > 0 && system.variable("NO_COLOR").empty()),
      start_ns_(clock_.now()) {}

std::string Console::time_of_day() const {
    const std::time_t now = clock_.now() / 1'000'000'000;
    const std::tm& local = *std::localtime(&now);
    return fmt::format("{:02}:{:02}:{:02}", local.tm_hour, local.tm_min, local.tm_sec);
}

std::int64_t Console::elapsed_ns() const {
    return clock_.now() - start_ns_;
}

std::string Console::paint(std::string_view text, Colour colour) const {
    if (!colour_ || colour == Colour::none) return printable(text);
    return fmt::format("\x1b[1;{}m{}\x1b[0m", static_cast<int>(colour), printable(text));
}

void Console::clear_progress() {
    if (std::exchange(progress_shown_, false)) terminal_.write(Stream::error, "\r\x1b[K");
}

void Console::write_line(Stream stream, std::string_view line) {
    clear_progress();
    terminal_.write(stream, std::string(line) + '\n');
}

void Console::emit(const Event& event) {
    if (json_) write_line(Stream::output, event.line());
}

void Console::say(std::string_view line) {
    if (!json_) write_line(Stream::output, printable(line));
}

void Console::conclude(std::string_view line, Colour colour) {
    if (!json_)
        write_line(Stream::output,
                   paint(line, terminal_.columns(Stream::output) > 0 ? colour : Colour::none));
}

void Console::remark(std::string_view line) {
    write_line(Stream::error, printable(line));
}

void Console::diagnostic(const Diagnostic& diagnostic) {
    const std::string_view severity = to_string(diagnostic.severity);
    std::string place =
        to_string(Diagnostic{diagnostic.severity, {}, diagnostic.file, diagnostic.line, diagnostic.column});
    place.resize(place.size() - severity.size() - 2);
    const Colour colour = diagnostic.severity == Severity::error     ? Colour::red
                          : diagnostic.severity == Severity::warning ? Colour::yellow
                                                                     : Colour::cyan;
    write_line(Stream::error, fmt::format("{}{}: {}", place.empty() ? "difbuild: " : printable(place),
                                          paint(severity, colour), printable(diagnostic.message)));
    Event event("diagnostic");
    event.text("severity", severity).text_or_null("file", diagnostic.file).number("line", diagnostic.line);
    if (diagnostic.column > 0) event.number("column", diagnostic.column);
    emit(event.text("message", diagnostic.message));
}

void Console::progress(std::size_t finished, std::size_t total, std::string_view doing) {
    if (!is_terminal()) return;
    const std::size_t filled = std::min(bar_width, bar_width * finished / std::max<std::size_t>(total, 1));
    std::string line = printable(
        fmt::format("[{:#<{}}{:-<{}}] {}/{} {}", "", filled, "", bar_width - filled, finished, total, doing));
    std::ranges::replace(line, '\n', '?');
    // Bytes are never fewer than columns, so the line cannot wrap.
    std::size_t length = std::min<std::size_t>(line.size(), columns_ - 1);
    while (length > 0 && (line[length] & 0xC0) == 0x80) --length;
    terminal_.write(Stream::error, fmt::format("\r{}\x1b[K", line.substr(0, length)));
    progress_shown_ = true;
}

void Console::done(bool ok) {
    emit(Event("done").flag("ok", ok).milliseconds(elapsed_ns()));
}

}  // namespace difbuild
