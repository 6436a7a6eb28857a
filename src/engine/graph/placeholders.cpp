#include "engine/graph/placeholders.h"

#include "base/diagnostics/diagnostic.h"
#include "base/text/paths.h"
#include "base/text/text.h"

namespace difbuild {

std::string expand(std::string_view text, const std::function<std::string(std::string_view)>& value) {
    std::string result;
    result.reserve(64);
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c != '{' && c != '}') {
            result += c;
        } else if (at + 1 < text.size() && text[at + 1] == c) {
            result += text[++at];
        } else if (const std::size_t end = text.find('}', at); c == '{' && end != std::string_view::npos) {
            result += value(text.substr(at + 1, end - at - 1));
            at = end;
        } else {
            throw Error("a brace stands alone in '" + std::string(text) +
                        "'; double it to mean the brace itself");
        }
    }
    return result;
}

std::string escape_placeholders(std::string_view text) {
    std::string escaped;
    for (const char c : text) escaped.append(c == '{' || c == '}' ? 2 : 1, c);
    return escaped;
}

std::vector<std::string> expand_arguments(std::span<const std::string> texts, const Placeholders& values) {
    std::vector<std::string> result;
    for (const std::string& text : texts) {
        const bool braced = text.size() > 2 && text.starts_with('{') && text.ends_with('}');
        if (const auto alone = braced ? values.find(text.substr(1, text.size() - 2)) : values.end();
            alone != values.end()) {
            result.insert(result.end(), alone->second.begin(), alone->second.end());
            continue;
        }
        result.push_back(expand(text, [&](std::string_view name) {
            const auto found = values.find(name);
            return found == values.end() ? "" : join(found->second, ",");
        }));
    }
    return result;
}

std::vector<std::string> as_arguments(std::vector<std::string> paths) {
    for (std::string& path : paths) {
        if (path.starts_with('-')) path.insert(0, "./");
    }
    return paths;
}

std::optional<std::string_view> path_placeholder(std::string_view name, std::string_view path) {
    if (name == "dir") return folder_of(path).empty() ? "." : folder_of(path);
    if (name == "stem") return stem_of(path);
    if (name == "ext") return extension_of(path).substr(extension_of(path).empty() ? 0 : 1);
    return std::nullopt;
}

}  // namespace difbuild
