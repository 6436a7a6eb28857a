// What the sources in this folder share: handles, UTF-16 and the texts of errors.
#pragma once

#include <windows.h>

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace difbuild::win32 {

// Empty after a failure, whichever of its two ways a function has of saying so.
class Handle {
public:
    Handle() = default;
    explicit Handle(HANDLE handle) : handle_(handle == INVALID_HANDLE_VALUE ? nullptr : handle) {}

    explicit operator bool() const { return handle_ != nullptr; }
    HANDLE get() const { return handle_.get(); }
    void reset() { handle_.reset(); }

private:
    struct Close {
        void operator()(HANDLE handle) const { CloseHandle(handle); }
    };
    std::unique_ptr<void, Close> handle_;
};

// ERROR_DIRECTORY_NOT_SUPPORTED, which mingw's headers lack.
constexpr DWORD error_is_folder = 336;
constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

// A file or folder, through any link, in a way that is in no other program's way.
inline Handle open_to_query(const std::wstring& path) {
    return Handle(CreateFileW(path.c_str(), FILE_READ_ATTRIBUTES, share_all, nullptr, OPEN_EXISTING,
                              FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

// What its folder says of the file or folder with this extended path.
std::optional<WIN32_FIND_DATAW> entry_at(const std::wstring& path);

// Symbolic links and junctions, but not the files that OneDrive has yet to fetch. Wine gives no tag.
inline bool is_link(const WIN32_FIND_DATAW& entry) {
    return (entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
           (entry.dwReserved0 == 0 || IsReparseTagNameSurrogate(entry.dwReserved0));
}

// Between UTF-8 and UTF-16.
std::wstring wide(std::string_view text);
std::string narrow(std::wstring_view text);

// In the words that Linux uses, where it has the same error.
std::string error_text(DWORD code);

// For the many functions that fill a buffer, or else return the size that it needs. Empty after a failure.
std::wstring filled_by(const auto& function) {
    std::wstring text(MAX_PATH, L'\0');
    for (;;) {
        const std::size_t room = text.size();
        text.resize(function(text.data(), static_cast<DWORD>(room)));
        if (text.size() < room) return text;
    }
}

// The one attribute that a new process is given.
class Attributes {
public:
    Attributes();
    Attributes(const Attributes&) = delete;
    Attributes& operator=(const Attributes&) = delete;
    ~Attributes() { DeleteProcThreadAttributeList(get()); }

    LPPROC_THREAD_ATTRIBUTE_LIST get() {
        return reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(memory_.data());
    }
    void set(DWORD_PTR attribute, void* value, std::size_t size);
    // Makes these the process's three streams, and all that it inherits. The array must outlive its start.
    void hand_on(std::array<HANDLE, 3>& streams, STARTUPINFOW& start);

private:
    std::vector<char> memory_;
};

}  // namespace difbuild::win32
