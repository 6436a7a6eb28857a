#include "formats/csv/csv.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/diagnostics/diagnostic.h"
#include "base/text/text.h"

namespace difbuild::csv {
namespace {

constexpr std::size_t max_fields = 1 << 16;

}  // namespace

void for_each_row(std::string_view text, char separator, const std::function<bool(const Row&)>& visit) {
    text = without_bom(text);
    int line = 1;
    Row row{line};
    std::string field;
    bool quoted = false;
    for (std::size_t at = 0; at <= text.size(); ++at) {
        char c = at < text.size() ? text[at] : '\n';
        const char next = at + 1 < text.size() ? text[at + 1] : '\0';
        if (c == '\r' && next == '\n') continue;
        if (c == '\r') c = '\n';
        if (c == '\n') ++line;
        if (c == '"' && quoted && next == '"') {
            field += text[++at];
        } else if (c == '"' && (quoted || trim(field).empty())) {
            quoted = !quoted;
        } else if (quoted || (c != separator && c != '\n')) {
            field += c;
        } else {
            row.fields.emplace_back(trim(field));
            field.clear();
            if (row.fields.size() > max_fields) {
                throw Error(fmt::format("this row is over the limit of {} columns", max_fields), {},
                            row.line);
            }
            if (c != '\n') continue;
            const bool blank = std::all_of(row.fields.begin(), row.fields.end(),
                                           [](const std::string& f) { return f.empty(); });
            if (!blank && !visit(row)) return;
            row.fields.clear();
            row.line = line;
        }
    }
    if (quoted) throw Error("a quote in this row is never closed; close it", {}, row.line);
}

}  // namespace difbuild::csv
