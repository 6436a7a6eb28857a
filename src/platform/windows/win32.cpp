#include "platform/windows/win32.h"

#include <system_error>

namespace difbuild::win32 {

std::optional<WIN32_FIND_DATAW> entry_at(const std::wstring& path) {
    constexpr std::size_t prefix = 4;
    if (path.find_first_of(L"*?<>\"", prefix) != std::wstring::npos) return std::nullopt;  // Wildcards, here.
    WIN32_FIND_DATAW entry{};
    HANDLE search =
        FindFirstFileExW(path.c_str(), FindExInfoBasic, &entry, FindExSearchNameMatch, nullptr, 0);
    if (search == INVALID_HANDLE_VALUE) return std::nullopt;
    FindClose(search);
    return entry;
}

std::wstring wide(std::string_view text) {
    std::wstring result(text.size(), L'\0');
    const int size = static_cast<int>(text.size());
    result.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, result.data(), size));
    return result;
}

std::string narrow(std::wstring_view text) {
    std::string result(3 * text.size(), '\0');
    const int size = static_cast<int>(text.size());
    result.resize(
        WideCharToMultiByte(CP_UTF8, 0, text.data(), size, result.data(), 3 * size, nullptr, nullptr));
    return result;
}

std::string error_text(DWORD code) {
    if (code == ERROR_SHARING_VIOLATION || code == ERROR_LOCK_VIOLATION || code == ERROR_USER_MAPPED_FILE)
        return "another program has it open; close that program, and try again";
    if (code == error_is_folder) return std::generic_category().message(EISDIR);
    if (code == ERROR_DIRECTORY) return std::generic_category().message(ENOTDIR);
    return std::system_category().default_error_condition(static_cast<int>(code)).message();
}

Attributes::Attributes() {
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    memory_.resize(size);
    InitializeProcThreadAttributeList(get(), 1, 0, &size);
}

void Attributes::set(DWORD_PTR attribute, void* value, std::size_t size) {
    UpdateProcThreadAttribute(get(), 0, attribute, value, size, nullptr, nullptr);
}

void Attributes::hand_on(std::array<HANDLE, 3>& streams, STARTUPINFOW& start) {
    for (HANDLE stream : streams) SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    set(PROC_THREAD_ATTRIBUTE_HANDLE_LIST, streams.data(), sizeof streams);
    start.dwFlags |= STARTF_USESTDHANDLES;
    start.hStdInput = streams[0];
    start.hStdOutput = streams[1];
    start.hStdError = streams[2];
}

}  // namespace difbuild::win32
