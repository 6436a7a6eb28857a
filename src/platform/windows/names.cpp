#include "platform/windows/names.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "platform/file_names.h"
#include "platform/windows/win32.h"

namespace difbuild::win32 {
namespace {

bool is_device(std::string_view name) {
    const std::string word = lower(trim(name.substr(0, name.find('.'))));
    const bool is_port = (word.starts_with("com") || word.starts_with("lpt")) && word.size() > 3;
    if (is_port && word.size() == 4) return word[3] >= '1' && word[3] <= '9';
    if (is_port) return word.substr(3) == "¹" || word.substr(3) == "²" || word.substr(3) == "³";
    return word == "con" || word == "prn" || word == "aux" || word == "nul" || word == "conin$" ||
           word == "conout$";
}

// Empty if it leads nowhere.
std::string end_of_link(const std::string& path) {
    const Handle file = open_to_query(extended(path));
    if (!file) return {};
    return normal_path(narrow(filled_by(
        [&](wchar_t* text, DWORD size) { return GetFinalPathNameByHandleW(file.get(), text, size, 0); })));
}

}  // namespace

std::string absolute(std::string_view folder, std::string_view path) {
    std::string normal = normal_path(path);
    const std::string_view root = root_of(normal);
    if (root.size() > 1) return normal;
    return normal_path(join_path(root.empty() ? folder : root_of(folder), normal.substr(root.size())));
}

std::wstring plain(std::string_view path) {
    std::wstring text = wide(path);
    std::replace(text.begin(), text.end(), L'/', L'\\');
    return text;
}

std::wstring extended(std::string_view path) {
    return path.starts_with("//") ? LR"(\\?\UNC)" + plain(path.substr(1)) : LR"(\\?\)" + plain(path);
}

std::string real_path(std::string_view path) {
    std::string real(root_of(path));
    for (const std::string_view name : split(path.substr(real.size()), "/")) {
        const std::string given = join_path(real, name);
        const auto entry = entry_at(extended(given));
        const std::string end = entry && is_link(*entry) ? end_of_link(given) : "";
        real = !end.empty() ? end : entry ? join_path(real, narrow(entry->cFileName)) : given;
    }
    return real;
}

std::optional<std::string> objection_to(std::string_view path) {
    const std::string normal = normal_path(path);
    for (const std::string_view name : split(std::string_view(normal).substr(root_of(normal).size()), "/")) {
        if (is_device(name))
            return fmt::format("Windows keeps the name '{}' for a device; choose another", name);
        if (name != ".." && (name.ends_with('.') || name.ends_with(' ')))
            return fmt::format(
                "on Windows a name cannot end in a dot or a blank, as '{}' does; choose another", name);
        const auto forbidden = [](unsigned char c) {
            return c < ' ' || std::string_view("<>:\"|?*").find(c) < 7;
        };
        if (const auto at = std::ranges::find_if(name, forbidden); at != name.end())
            return fmt::format("on Windows a name cannot hold '{}', as '{}' does; choose another", *at, name);
    }
    return std::nullopt;
}

}  // namespace difbuild::win32

namespace difbuild {

// In capitals, as the file systems compare names.
std::string folded_path(std::string_view path) {
    if (std::ranges::any_of(path, [](unsigned char c) { return c >= 0x80; })) {
        std::wstring letters = win32::wide(path);
        const int size = static_cast<int>(letters.size());
        LCMapStringEx(LOCALE_NAME_INVARIANT, LCMAP_UPPERCASE, letters.data(), size, letters.data(), size,
                      nullptr, nullptr, 0);
        return win32::narrow(letters);
    }
    std::string folded(path);
    for (char& c : folded) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    return folded;
}

std::vector<std::string> program_files(const std::string& word) {
    std::vector<std::string> files;
    for (const char* ending : {".com", ".exe", ".bat", ".cmd"}) {
        if (equal_ignoring_case(extension_of(word), ending)) return {word};
        files.push_back(word + ending);
    }
    return files;
}

}  // namespace difbuild
