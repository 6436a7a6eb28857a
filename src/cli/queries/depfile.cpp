#include "cli/queries/depfile.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace difbuild {
namespace {

// As GCC writes it, which Make and Ninja both read. They share no escape for what Make would take for a
// recipe, an assignment or a pattern.
std::string depfile_word(const std::string& path) {
    if (const std::size_t at = path.find_first_of("\n\r\t;=|%*?\\"); at != std::string::npos)
        throw Error(fmt::format("a depfile cannot hold a name with {:?} in it; rename the file", path[at]),
                    path);
    std::string word;
    for (const char c : path) {
        if (c == ' ' || c == '#' || c == ':') word += '\\';
        word.append(c == '$' ? 2 : 1, c);
    }
    return word;
}

// Make and Ninja differ over these names, and neither has an escape that the other would understand.
std::optional<std::string> misreading_of(std::string_view path) {
    const auto cuts_ninja = [](unsigned char c) {
        return c < ' ' ||
               std::string_view("\"&'<>^`\x7F").find(static_cast<char>(c)) != std::string_view::npos;
    };
    if (const auto at = std::ranges::find_if(path, cuts_ninja); at != path.end())
        return fmt::format("Ninja 1.11 cuts a name in a depfile at {:?}, and would then rebuild every time",
                           *at);
    if (path.find('[') < path.rfind(']') && path.rfind(']') != std::string_view::npos)
        return "Make takes [...] in a depfile for a pattern, and may then watch another file";
    if (path.starts_with('~')) return "Make takes a ~ at the start of a name in a depfile for a home folder";
    if (path.ends_with(')') || path.ends_with(':') || path.ends_with(' '))
        return fmt::format("Make misreads a name in a depfile that ends in {:?}", path.back());
    return std::nullopt;
}

}  // namespace

std::vector<Diagnostic> depfile_warnings(const std::set<std::string>& paths) {
    Diagnostics warnings;
    for (const std::string& path : paths) {
        if (const auto problem = misreading_of(path))
            warnings.add({Severity::warning, *problem + "; rename the file if you use that tool", path});
    }
    return warnings.list();
}

std::string depfile_rule(const std::string& target, const std::set<std::string>& inputs) {
    std::string text = depfile_word(target) + ':';
    for (const std::string& path : inputs) text += " \\\n  " + depfile_word(path);
    text += '\n';
    // Or Make would stop when one of them is deleted.
    for (const std::string& path : inputs) text += depfile_word(path) + ":\n";
    return text;
}

}  // namespace difbuild
