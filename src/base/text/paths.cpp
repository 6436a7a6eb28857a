#include "base/text/paths.h"

#include <vector>

#include "base/text/text.h"

namespace difbuild {
namespace {

// Going back to the latest wildcard only is enough, and keeps the time quadratic at worst.
template <class List>
bool matches_list(const List& pattern, const List& items, const typename List::value_type& any_run,
                  const auto& matches_item) {
    std::size_t at = 0;
    std::size_t after_wildcard = 0;
    std::size_t run_end = 0;
    for (std::size_t item = 0; item < items.size();) {
        if (at < pattern.size() && pattern[at] == any_run) {
            after_wildcard = ++at;
            run_end = item;
        } else if (at < pattern.size() && matches_item(pattern[at], items[item])) {
            ++at;
            ++item;
        } else if (after_wildcard > 0) {
            at = after_wildcard;
            item = ++run_end;
        } else {
            return false;
        }
    }
    while (at < pattern.size() && pattern[at] == any_run) ++at;
    return at == pattern.size();
}

// True of most paths: relative, and with no name that is empty or starts with a dot.
bool is_plainly_normal(std::string_view path) {
    char before = '/';
    for (const char c : path) {
        if (c == '\\' || (before == '/' && (c == '/' || c == '.'))) return false;
        before = c;
    }
    return before != '/';
}

}  // namespace

bool matches_name(std::string_view pattern, std::string_view name) {
    const auto small = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    return matches_list(pattern, name, '*',
                        [&](char wanted, char c) { return wanted == '?' || small(wanted) == small(c); });
}

std::string_view folder_of(std::string_view path) {
    const std::size_t slash = path.rfind('/');
    if (slash == std::string_view::npos) return {};
    return path.substr(0, slash == 0 ? 1 : slash);
}

std::string_view name_of(std::string_view path) {
    return path.substr(path.rfind('/') + 1);
}

std::string_view stem_of(std::string_view path) {
    const std::string_view name = name_of(path);
    const std::size_t dot = name.rfind('.');
    return dot == 0 ? name : name.substr(0, dot);
}

std::string_view extension_of(std::string_view path) {
    return name_of(path).substr(stem_of(path).size());
}

std::string join_path(std::string_view folder, std::string_view name) {
    std::string path(folder);
    if (!path.empty() && !name.empty() && path.back() != '/') path += '/';
    return path += name;
}

std::string normal_path(std::string_view path) {
    if (is_plainly_normal(path)) return std::string(path);
    const bool absolute = path.starts_with('/') || path.starts_with('\\');
    std::vector<std::string> names;
    for (const std::string_view name : split(path, "/\\")) {
        if (name == ".." && !names.empty() && names.back() != "..") {
            names.pop_back();
        } else if (name != "." && (name != ".." || !absolute)) {
            names.emplace_back(name);
        }
    }
    return (absolute ? "/" : "") + join(names, "/");
}

bool leaves_root(std::string_view path) {
    const bool drive = path.size() >= 2 && path[1] == ':' && (path.size() == 2 || path[2] == '/');
    return drive || path.starts_with('/') || is_within(path, "..");
}

bool is_within(std::string_view path, std::string_view folder) {
    if (folder.empty()) return !leaves_root(path);
    return path.starts_with(folder) &&
           (path.size() == folder.size() || folder.back() == '/' || path[folder.size()] == '/');
}

bool matches_pattern(std::string_view pattern, std::string_view path) {
    return matches_list(split(pattern, "/"), split(path, "/"), "**", matches_name);
}

bool has_wildcard(std::string_view pattern) {
    return pattern.find_first_of("*?") != std::string_view::npos;
}

}  // namespace difbuild
