#include "base/diagnostics/diagnostic.h"

#include <fmt/core.h>

#include "base/diagnostics/included_files.h"
#include "base/text/invisible.h"
#include "base/text/text.h"

namespace difbuild {
namespace {

constexpr std::size_t shown_per_kind = 5;
constexpr std::size_t most_kinds = 1000;

}  // namespace

std::string_view to_string(Severity severity) {
    return severity == Severity::error ? "error" : severity == Severity::warning ? "warning" : "note";
}

std::string to_string(const Diagnostic& diagnostic) {
    std::string place = diagnostic.file;
    if (diagnostic.line > 0) place += fmt::format(":{}", diagnostic.line);
    if (diagnostic.line > 0 && diagnostic.column > 0) place += fmt::format(":{}", diagnostic.column);
    if (!place.empty()) place += ": ";
    return fmt::format("{}{}: {}", place, to_string(diagnostic.severity),
                       name_invisibles(diagnostic.message));
}

Error::Error(const std::string& message, std::string file, int line, int column)
    : std::runtime_error(message),
      diagnostic_{Severity::error, name_invisibles(message), std::move(file), line, column} {}

void Diagnostics::add(Diagnostic diagnostic, std::string_view kind) {
    failed_ = failed_ || diagnostic.severity == Severity::error;
    std::string key = kind.empty() ? diagnostic.message : std::string(kind);
    // Past so many, the rest of each severity count as one kind, so that warnings cannot hide an error.
    if (repeats_.size() >= most_kinds && !repeats_.contains(key)) key = to_string(diagnostic.severity);
    Repeats& repeats = repeats_[key];
    if (++repeats.count > shown_per_kind) return;
    repeats.last_shown = shown_.size();
    diagnostic.message = name_invisibles(std::move(diagnostic.message));
    shown_.push_back(std::move(diagnostic));
}

void Diagnostics::error(int line, std::string message, std::string_view kind) {
    add({.severity = Severity::error, .message = std::move(message), .line = line}, kind);
}

void Diagnostics::warning(int line, std::string message, std::string_view kind) {
    add({.severity = Severity::warning, .message = std::move(message), .line = line}, kind);
}

void Diagnostics::error_at(std::string anchor, std::string message, std::string_view kind) {
    add({.severity = Severity::error, .message = std::move(message), .anchor = std::move(anchor)}, kind);
}

void Diagnostics::warning_at(std::string anchor, std::string message, std::string_view kind) {
    add({.severity = Severity::warning, .message = std::move(message), .anchor = std::move(anchor)}, kind);
}

std::vector<Diagnostic> Diagnostics::list() const {
    std::vector<Diagnostic> result = shown_;
    for (const auto& [kind, repeats] : repeats_) {
        if (repeats.count <= shown_per_kind) continue;
        result[repeats.last_shown].message +=
            fmt::format(" [and {} more like it]", repeats.count - shown_per_kind);
    }
    return result;
}

std::string anchor(std::string_view list, std::size_t index) {
    return fmt::format("{}:{}", list, index);
}

void locate(Diagnostic& diagnostic, const Places& places) {
    const std::string anchor = std::move(diagnostic.anchor);
    diagnostic.anchor.clear();
    const std::size_t colon = anchor.find(':');
    if (colon == std::string::npos) return;
    const auto index = parse_integer(std::string_view(anchor).substr(colon + 1));
    for (const Places::List& list : places.lists) {
        if (anchor.compare(0, colon, list.name) != 0) continue;
        if (!index || static_cast<std::size_t>(*index) >= list.places.size()) return;
        const Places::Place& place = list.places[*index];
        diagnostic.line = place.line;
        resolve_included_lines(diagnostic, places);
        if (place.brush >= 0) {
            diagnostic.message += fmt::format(" (entity {}, brush {})", place.entity, place.brush);
        } else if (place.entity >= 0) {
            diagnostic.message += fmt::format(" (entity {})", place.entity);
        }
    }
}

}  // namespace difbuild
