// usage: edit_path add|remove FOLDER
//
// The installer's way to change the user's PATH. NSIS would cut a value of more than 1,024 characters short.
// Every other entry, and the value's type, stay exactly as they are, and `remove` undoes `add`.
#include <windows.h>

#include <string>
#include <string_view>

namespace {

constexpr const wchar_t* key = L"Environment";
constexpr const wchar_t* name = L"Path";

bool same_folder(std::wstring_view entry, std::wstring_view folder) {
    if (entry.ends_with(L'\\')) entry.remove_suffix(1);
    return CompareStringOrdinal(entry.data(), static_cast<int>(entry.size()), folder.data(),
                                static_cast<int>(folder.size()), TRUE) == CSTR_EQUAL;
}

std::wstring without(std::wstring_view path, std::wstring_view folder) {
    std::wstring kept;
    for (std::size_t start = 0; start <= path.size();) {
        const std::wstring_view entry = path.substr(start, path.find(L';', start) - start);
        if (!same_folder(entry, folder)) kept.append(L";").append(entry);
        start += entry.size() + 1;
    }
    return kept.empty() ? kept : kept.substr(1);
}

LSTATUS read_path(std::wstring& path, DWORD& type) {
    constexpr DWORD as_written = RRF_RT_REG_SZ | RRF_RT_REG_EXPAND_SZ | RRF_NOEXPAND;
    DWORD size = 0;
    LSTATUS status = RegGetValueW(HKEY_CURRENT_USER, key, name, as_written, nullptr, nullptr, &size);
    if (status != ERROR_SUCCESS) return status == ERROR_FILE_NOT_FOUND ? ERROR_SUCCESS : status;
    path.resize(size / sizeof(wchar_t) + 1);
    status = RegGetValueW(HKEY_CURRENT_USER, key, name, as_written, &type, path.data(), &size);
    path.resize(path.find(L'\0'));
    return status;
}

LSTATUS write_path(const std::wstring& path, DWORD type) {
    if (path.empty()) return RegDeleteKeyValueW(HKEY_CURRENT_USER, key, name);
    return RegSetKeyValueW(HKEY_CURRENT_USER, key, name, type, path.c_str(),
                           static_cast<DWORD>((path.size() + 1) * sizeof(wchar_t)));
}

}  // namespace

int wmain(int count, wchar_t** words) {
    if (count != 3) return 2;
    const std::wstring folder = words[2];
    std::wstring path;
    DWORD type = REG_EXPAND_SZ;
    if (folder.empty() || folder.find(L';') != std::wstring::npos || read_path(path, type) != ERROR_SUCCESS)
        return 1;

    const bool add = std::wstring_view(words[1]) == L"add";
    const std::wstring others = without(path, folder);
    if (add == (others != path)) return 0;
    return write_path(!add           ? others
                      : path.empty() ? folder
                                     : path + L';' + folder,
                      type) == ERROR_SUCCESS
               ? 0
               : 1;
}
