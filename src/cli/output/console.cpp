#include "cli/output/console.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "base/text/json.h"
#include "platform/system.h"

namespace difbuild {
namespace {

constexpr std::size_t bar_width = 20;

std::string_view variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

// A name in a map or on the disk must not steer the terminal.
std::string printable(std::string_view text) {
    std::string result(text);
    for (char& c : result) {
        if (static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t') c = '?';
    }
    return result;
}

}  // namespace

Event::Event(std::string_view kind) : text_(R"({"event":)" + json_string(kind)) {}

Event& Event::raw(std::string_view key, std::string_view json) {
    text_.append(",\"").append(key).append("\":").append(json);
    return *this;
}

Event& Event::text(std::string_view key, std::string_view value) {
    return raw(key, json_string(value));
}

Event& Event::text_or_null(std::string_view key, std::string_view value) {
    return value.empty() ? raw(key, "null") : text(key, value);
}

Event& Event::texts(std::string_view key, const std::vector<std::string>& values) {
    std::string list;
    for (const std::string& value : values) list += (list.empty() ? "" : ",") + json_string(value);
    return raw(key, '[' + list + ']');
}

Event& Event::milliseconds(std::int64_t nanoseconds) {
    return raw("ms", fmt::format("{:.1f}", static_cast<double>(nanoseconds) / 1e6));
}

Console::Console(bool json)
    : json_(json),
      columns_(variable("TERM") == "dumb" ? 0 : terminal_columns()),
      colour_(columns_ > 0 && variable("NO_COLOR").empty()),
      start_ns_(nanoseconds_since_1970()) {}

std::int64_t Console::elapsed_ns() const {
    return nanoseconds_since_1970() - start_ns_;
}

std::string Console::paint(std::string_view text, Colour colour) const {
    if (!colour_ || colour == Colour::none) return printable(text);
    return fmt::format("\x1b[1;{}m{}\x1b[0m", static_cast<int>(colour), printable(text));
}

void Console::clear_progress() {
    if (std::exchange(progress_shown_, false)) std::fputs("\r\x1b[K", stderr);
}

void Console::write_line(std::FILE* stream, std::string_view line) {
    clear_progress();
    const std::string whole = std::string(line) + '\n';
    std::fwrite(whole.data(), 1, whole.size(), stream);
    std::fflush(stream);
}

void Console::emit(const Event& event) {
    if (json_) write_line(stdout, event.line());
}

void Console::say(std::string_view line) {
    if (!json_) write_line(stdout, printable(line));
}

void Console::conclude(std::string_view line, Colour colour) {
    if (!json_) write_line(stdout, paint(line, stdout_is_terminal() ? colour : Colour::none));
}

void Console::remark(std::string_view line) {
    write_line(stderr, printable(line));
}

void Console::diagnostic(const Diagnostic& diagnostic) {
    const std::string_view severity = to_string(diagnostic.severity);
    std::string place =
        to_string(Diagnostic{diagnostic.severity, {}, diagnostic.file, diagnostic.line, diagnostic.column});
    place.resize(place.size() - severity.size() - 2);
    const Colour colour = diagnostic.severity == Severity::error     ? Colour::red
                          : diagnostic.severity == Severity::warning ? Colour::yellow
                                                                     : Colour::cyan;
    write_line(stderr, fmt::format("{}{}: {}", place.empty() ? "difbuild: " : printable(place),
                                   paint(severity, colour), printable(diagnostic.message)));
    Event event("diagnostic");
    event.text("severity", severity)
        .text_or_null("file", diagnostic.file)
        .raw("line", std::to_string(diagnostic.line));
    if (diagnostic.column > 0) event.raw("column", std::to_string(diagnostic.column));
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
    std::fputs(fmt::format("\r{}\x1b[K", line.substr(0, length)).c_str(), stderr);
    progress_shown_ = true;
}

void Console::done(bool ok) {
    emit(Event("done").raw("ok", ok ? "true" : "false").milliseconds(elapsed_ns()));
}

}  // namespace difbuild
