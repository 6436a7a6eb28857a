// Problems in the user's files. Work that can go on reports to a Diagnostics; work that cannot throws Error.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace difbuild {

enum class Severity : std::uint8_t { note, warning, error };

struct Diagnostic {
    Severity severity = Severity::error;
    std::string message;  // What is wrong, and what to do.
    std::string file;     // Empty in code that sees bytes only; the caller that knows the path fills it in.
    int line = 0;         // From 1; 0 if unknown.
    int column = 0;
    // Stands in for the line in results that are cached apart from their source's layout; see Places.
    std::string anchor;
};

std::string_view to_string(Severity severity);
// "path:line:column: error: message", without the parts that are unknown.
std::string to_string(const Diagnostic& diagnostic);

class Error : public std::runtime_error {
public:
    explicit Error(const std::string& message, std::string file = {}, int line = 0, int column = 0);
    const Diagnostic& diagnostic() const { return diagnostic_; }

private:
    Diagnostic diagnostic_;
};

// Keeps the first few diagnostics of each kind and counts the rest. Not thread-safe.
class Diagnostics {
public:
    // `kind` groups repeats; by default those with the same message.
    void add(Diagnostic diagnostic, std::string_view kind = {});
    void error(int line, std::string message, std::string_view kind = {});
    void warning(int line, std::string message, std::string_view kind = {});
    void error_at(std::string anchor, std::string message, std::string_view kind = {});
    void warning_at(std::string anchor, std::string message, std::string_view kind = {});

    bool failed() const { return failed_; }
    // In the order reported. The last one shown of a kind says how many more there were.
    std::vector<Diagnostic> list() const;

private:
    struct Repeats {
        std::size_t count = 0;
        std::size_t last_shown = 0;
    };
    std::vector<Diagnostic> shown_;
    std::unordered_map<std::string, Repeats> repeats_;
    bool failed_ = false;
};

// Where the things of one source file stand. Later stages name a thing by an anchor, "LIST:INDEX", so that
// their results stay valid, and their warnings true, when lines move.
struct Places {
    struct Place {
        std::int32_t line = 0;
        std::int32_t entity = -1;  // As editors number them; -1 if there is none.
        std::int32_t brush = -1;
    };
    struct List {
        std::string name;
        std::vector<Place> places;
    };
    std::vector<List> lists;
};

std::string anchor(std::string_view list, std::size_t index);
// Turns the anchor, if there is one, into a line and an "(entity 3, brush 5)" note.
void locate(Diagnostic& diagnostic, const Places& places);

}  // namespace difbuild
