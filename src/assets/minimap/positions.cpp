#include "assets/minimap/positions.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>

#include "base/text/lines.h"
#include "formats/csv/csv.h"

namespace difbuild::minimap {
namespace {

constexpr int last_header_line = 20;  // Titles and notes may stand above the header.

constexpr std::ptrdiff_t max_lines = 2'000'000;

std::string_view name_of(North north) {
    return north == North::z ? "z" : "y";
}

struct Header {
    char separator = ',';
    int line = 0;
    std::vector<std::string> names;

    std::size_t column(std::string_view name) const {
        if (std::count(names.begin(), names.end(), name) > 1) {
            throw Error(fmt::format("two columns are called {}; rename one", name), {}, line);
        }
        return std::find(names.begin(), names.end(), name) - names.begin();
    }
    bool has(std::string_view name) const { return column(name) < names.size(); }
};

std::optional<Header> find_header(std::string_view text) {
    std::optional<Header> found;
    for (const char separator : {',', ';', '\t', '|'}) {
        csv::for_each_row(text, separator, [&](const csv::Row& row) {
            Header header{separator, row.line};
            // "X (m)" is x.
            for (const std::string& field : row.fields) {
                header.names.push_back(lower(trim(field.substr(0, field.find_first_of("([")))));
            }
            if (header.names.size() > 1 && header.has("x")) found = std::move(header);
            return !found && row.line < last_header_line;
        });
        if (found) break;
    }
    return found;
}

// Spreadsheets use semicolons where the comma is the decimal mark, and there 1.372 may be a thousand and
// more.
class SemicolonNumbers {
public:
    // With a point for the file's decimal mark.
    std::string plain(std::string digits, int line) {
        const std::size_t at = digits.find_first_of(".,");
        if (at == std::string::npos) {
            has_whole_ = true;
            return digits;
        }
        if (first_.empty()) {
            first_ = digits;
            first_line_ = line;
            mark_ = digits[at];
        }
        const std::size_t leading = at - (digits.starts_with('-') ? 1 : 0);
        may_be_grouped_ = may_be_grouped_ && leading >= 1 && leading <= 3 && digits[at - leading] != '0' &&
                          digits.size() - at == 4;
        digits[at] = digits[at] == mark_ ? '.' : ',';
        return digits;
    }
    char mark() const { return mark_; }

    void refuse_if_ambiguous(Diagnostics& diagnostics) const {
        if (first_.empty() || mark_ != '.' || !has_whole_ || !may_be_grouped_) return;
        diagnostics.error(
            first_line_,
            fmt::format(
                "'{0}' may have a thousands separator; remove those, or write {0}0 if it is a fraction",
                first_));
    }

private:
    std::string first_;
    int first_line_ = 0;
    char mark_ = '.';
    bool has_whole_ = false;
    bool may_be_grouped_ = true;
};

void note_undrawable(const Mark& mark, int line, Diagnostics& diagnostics) {
    const std::string text = mark.kind + mark.label;
    if (std::any_of(text.begin(), text.end(), [](unsigned char c) { return c > '~'; }))
        diagnostics.add({Severity::note,
                         "the picture's font has only ASCII, and draws any other character as '?'",
                         {},
                         line});
}

std::vector<Mark> read_rows(std::string_view text, const Header& header, North north, const std::string& kind,
                            Diagnostics& diagnostics) {
    if (!header.has(name_of(north))) {
        diagnostics.error(
            header.line,
            fmt::format("the header needs a column {}, which points north on this map", name_of(north)));
        return {};
    }
    const std::size_t east_column = header.column("x");
    const std::size_t north_column = header.column(name_of(north));
    const std::size_t kind_column = header.column("kind");
    const std::size_t label_column = header.column("label");
    std::vector<Mark> marks;
    SemicolonNumbers numbers;
    csv::for_each_row(text, header.separator, [&](const csv::Row& row) {
        if (row.line <= header.line) return true;
        const auto field = [&](std::size_t column) {
            return column < row.fields.size() ? row.fields[column] : "";
        };
        const auto number = [&](std::size_t column) {
            const auto value = parse_number(header.separator == ';' ? numbers.plain(field(column), row.line)
                                                                    : field(column));
            if (!value) {
                diagnostics.error(row.line,
                                  fmt::format("{} is '{}'; write a plain number, like 1024{}5",
                                              header.names[column], field(column), numbers.mark()),
                                  "number");
            }
            return value.value_or(0);
        };
        for (std::size_t column = header.names.size(); column < row.fields.size(); ++column) {
            if (row.fields[column].empty()) continue;
            diagnostics.error(
                row.line,
                fmt::format("this row has more columns than the header; quote any value that holds a '{}'",
                            header.separator));
            return true;
        }
        marks.push_back({{number(east_column), number(north_column)},
                         field(kind_column).empty() ? kind : field(kind_column),
                         field(label_column)});
        note_undrawable(marks.back(), row.line, diagnostics);
        return true;
    });
    numbers.refuse_if_ambiguous(diagnostics);
    return marks;
}

bool is_of_kind(const battlefield::Event& event, std::string_view written) {
    const std::string kind = lower(written);
    if (kind == "deaths") return event.score_type == "Death" || event.score_type == "DeathNoMsg";
    if (kind == "kills") return event.score_type == "Kill";
    if (kind == "team-kills") return event.score_type == "TK";
    if (kind == "spawns") return event.name == "spawnEvent";
    return equal_ignoring_case(kind, event.name) || equal_ignoring_case(kind, event.score_type);
}

// For a kind that no event has.
void suggest_kinds(const battlefield::EventLog& log, const std::string& kind, Diagnostics& diagnostics) {
    std::vector<std::string> known{"deaths", "kills", "team-kills", "spawns"};
    if (log.events.empty() || std::count(known.begin(), known.end(), lower(kind)) > 0) return;
    std::set<std::string> seen;
    for (const battlefield::Event& event : log.events) {
        if (event.position) seen.insert(event.score_type.empty() ? event.name : event.score_type);
    }
    known.insert(known.end(), seen.begin(), seen.end());
    diagnostics.warning(0, fmt::format("this log has no '{}' events; it offers {}", kind, join(known, ", ")));
}

}  // namespace

std::vector<Mark> read_table(std::string_view text, North north, const std::string& kind,
                             Diagnostics& diagnostics) {
    if (std::max(std::count(text.begin(), text.end(), '\n'), std::count(text.begin(), text.end(), '\r')) >
        max_lines) {
        throw Error(fmt::format("the table is over the limit of {} lines; split it", max_lines));
    }
    if (trim(without_bom(text)).empty())
        diagnostics.warning(0, "this table is empty; check that it was saved");
    if (const auto header = find_header(text)) return read_rows(text, *header, north, kind, diagnostics);
    std::vector<Mark> marks;
    for_each_line(text, [&](int number, std::string_view line) {
        // Torque prints positions with blanks.
        std::string slashed(line);
        std::replace_if(
            slashed.begin(), slashed.end(), [](char c) { return c == ' ' || c == '\t'; }, '/');
        if (const auto position = battlefield::parse_position(slashed)) {
            marks.push_back({{(*position)[0], (*position)[north == North::z ? 2 : 1]}, kind});
            return;
        }
        diagnostics.error(number, fmt::format("this is no position; write X/Y/Z on each line, or begin the "
                                              "file, in UTF-8, with a header such as x,{},kind",
                                              name_of(north)));
    });
    return marks;
}

std::vector<Mark> select_events(const battlefield::EventLog& log, std::span<const std::string> kinds,
                                Diagnostics& diagnostics) {
    std::vector<Mark> marks;
    for (const std::string& kind : kinds) {
        const std::size_t before = marks.size();
        std::size_t unplaced = 0;
        for (const battlefield::Event& event : log.events) {
            if (!is_of_kind(event, kind)) continue;
            if (event.position) {
                marks.push_back({{(*event.position)[0], (*event.position)[2]}, kind});
            } else {
                ++unplaced;
            }
        }
        if (unplaced > 0) {
            diagnostics.add({Severity::note, fmt::format("{}: skipped {} with no known position", kind,
                                                         counted(unplaced, "event"))});
        } else if (marks.size() == before) {
            suggest_kinds(log, kind, diagnostics);
        }
    }
    return marks;
}

}  // namespace difbuild::minimap
