#include "base/diagnostics/included_files.h"

#include <fmt/core.h>

#include <charconv>

namespace difbuild {
namespace {

// Each file is a list of one place, named by this and its path. No anchor can name such a list.
constexpr std::string_view mark = "file:";

// The path is empty for the source itself.
std::pair<std::string, int> file_and_line(int line, const Places& places) {
    std::pair<std::string, int> found{"", line};
    for (const Places::List& list : places.lists) {
        if (list.name.starts_with(mark) && line >= list.places.at(0).line)
            found = {list.name.substr(mark.size()), line - list.places[0].line};
    }
    return found;
}

}  // namespace

void add_included_file(Places& places, const std::string& path, int base) {
    places.lists.push_back({std::string(mark) + path, {{base}}});
}

void resolve_included_lines(Diagnostic& diagnostic, const Places& places) {
    const auto [file, line] = file_and_line(diagnostic.line, places);
    diagnostic.line = line;
    if (!file.empty()) diagnostic.file = file;

    constexpr std::string_view words = "at line ";
    std::string& message = diagnostic.message;
    const std::size_t at = message.find(words);
    if (at == std::string::npos) return;
    const char* start = message.data() + at + words.size();
    int number = 0;
    const char* end = std::from_chars(start, message.data() + message.size(), number).ptr;
    const auto [other_file, other_line] = file_and_line(number, places);
    if (end == start || (other_file.empty() && file.empty())) return;
    message.replace(at + words.size(), end - start,
                    fmt::format("{} of {}", other_line, other_file.empty() ? "the main map" : other_file));
}

void report_resolved(const Diagnostics& from, const Places& places, Diagnostics& to) {
    for (Diagnostic& diagnostic : from.list()) {
        if (diagnostic.file.empty()) resolve_included_lines(diagnostic, places);
        const std::string kind = to_string(diagnostic);
        to.add(std::move(diagnostic), kind);
    }
}

}  // namespace difbuild
