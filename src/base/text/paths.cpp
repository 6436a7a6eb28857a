#include "base/text/paths.h"

#include <algorithm>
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
        if (c == '\\' || c == ':' || (before == '/' && (c == '/' || c == '.'))) return false;
        before = c;
    }
    return before != '/';
}

bool has_drive(std::string_view path) {
    return path.size() >= 2 && path[1] == ':' && (path.size() == 2 || path[2] == '/');
}

std::string with_forward_slashes(std::string_view path) {
    std::string turned(path);
    std::replace(turned.begin(), turned.end(), '\\', '/');
    if (!on_windows) return turned;
    if (turned.starts_with("//?/UNC/")) turned.erase(2, 6);
    if (turned.starts_with("//?/") && has_drive(turned.substr(4))) turned.erase(0, 4);
    if (has_drive(turned) && turned[0] >= 'a' && turned[0] <= 'z') turned[0] -= 'a' - 'A';
    return turned;
}

}  // namespace

bool matches_name(std::string_view pattern, std::string_view name) {
    const auto small = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    return matches_list(pattern, name, '*',
                        [&](char wanted, char c) { return wanted == '?' || small(wanted) == small(c); });
}

std::string_view root_of(std::string_view path) {
    if (on_windows && has_drive(path)) return path.substr(0, 3);
    if (on_windows && path.starts_with("//") && path.size() > 2 && path[2] != '/') {
        // Two slashes, then one after the server and one after the share.
        std::size_t size = 0;
        for (int slashes = 0; slashes < 4 && size < path.size(); ++size) slashes += path[size] == '/' ? 1 : 0;
        return path.substr(0, size);
    }
    return path.substr(0, path.starts_with('/') ? 1 : 0);
}

std::string_view folder_of(std::string_view path) {
    const std::size_t slash = path.rfind('/');
    return path.substr(0, std::max(slash == std::string_view::npos ? 0 : slash, root_of(path).size()));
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
    const std::string turned = with_forward_slashes(path);
    std::string root(root_of(turned));
    std::vector<std::string> names;
    for (const std::string_view name : split(std::string_view(turned).substr(root.size()), "/")) {
        if (name == ".." && !names.empty() && names.back() != "..") {
            names.pop_back();
        } else if (name != "." && (name != ".." || root.empty())) {
            names.emplace_back(name);
        }
    }
    if (!root.empty() && !root.ends_with('/')) root += '/';
    return root + join(names, "/");
}

bool leaves_root(std::string_view path) {
    return has_drive(path) || path.starts_with('/') || is_within(path, "..");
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
