#include <fmt/core.h>

#include <algorithm>

#include "base/diagnostics/diagnostic.h"
#include "base/text/paths.h"
#include "platform/file_names.h"
#include "platform/windows/names.h"
#include "platform/windows/parts.h"
#include "platform/windows/win32.h"

// After windows.h.
#include <winternl.h>

// The one call that gives a file's size and all of its times without opening it.
extern "C" NTSTATUS NTAPI NtQueryFullAttributesFile(OBJECT_ATTRIBUTES*, FILE_NETWORK_OPEN_INFORMATION*);

namespace difbuild::win32 {
namespace {

// A virus scanner, an indexer or a game that is loading lets go of a file within this time.
constexpr DWORD patience_ms = 2000;
constexpr DWORD largest_transfer = 1 << 24;
// Windows locks only files, so this one stands for its folder. It is left out of listings.
constexpr std::wstring_view lock_name = L".difbuild-lock";

Error failure(std::string_view action, const std::string& path, std::string_view cause) {
    return Error(fmt::format("cannot {}: {}", action, cause), path.empty() ? "." : path);
}

void check(DWORD error, std::string_view action, const std::string& path) {
    if (error != ERROR_SUCCESS) throw failure(action, path, error_text(error));
}

void check_name(std::string_view action, const std::string& path) {
    if (const auto objection = objection_to(path)) throw failure(action, path, *objection);
}

DWORD error_unless(bool succeeded) {
    return succeeded ? ERROR_SUCCESS : GetLastError();
}

// Repeats an attempt for as long as another program may be briefly in the way. Both return the error.
DWORD patiently(const std::function<DWORD()>& attempt) {
    for (DWORD waited = 0, pause = 1;; waited += pause, pause = std::min<DWORD>(2 * pause, 100)) {
        const DWORD error = attempt();
        const bool held = error == ERROR_SHARING_VIOLATION || error == ERROR_LOCK_VIOLATION;
        if (!held || waited >= patience_ms) return error;
        Sleep(pause);
    }
}

bool has_attribute(const std::wstring& path, DWORD attribute) {
    const DWORD attributes = GetFileAttributesW(path.c_str());
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & attribute) != 0;
}

// Replaces or deletes a file as Linux would. Windows denies access alike for a file that is open, one that is
// marked read-only and one that is not ours, and only the last is final.
DWORD displace(const std::wstring& path, const std::function<bool()>& attempt) {
    const DWORD attributes = GetFileAttributesW(path.c_str());
    const bool exists = attributes != INVALID_FILE_ATTRIBUTES;
    if (exists && (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0) return error_is_folder;
    const bool read_only = exists && (attributes & FILE_ATTRIBUTE_READONLY) != 0;
    if (read_only) SetFileAttributesW(path.c_str(), attributes & ~FILE_ATTRIBUTE_READONLY);
    DWORD error = ERROR_SUCCESS;
    patiently([&]() -> DWORD {
        error = error_unless(attempt());
        return error == ERROR_ACCESS_DENIED ? ERROR_SHARING_VIOLATION : error;
    });
    if (error == ERROR_ACCESS_DENIED) {
        const Handle probe(CreateFileW(path.c_str(), DELETE, 0, nullptr, OPEN_EXISTING, 0, nullptr));
        if (!probe && GetLastError() == ERROR_SHARING_VIOLATION) error = ERROR_SHARING_VIOLATION;
    }
    if (read_only && error != ERROR_SUCCESS) SetFileAttributesW(path.c_str(), attributes);
    return error;
}

DWORD write_all(HANDLE file, ByteView bytes) {
    for (DWORD put = 0; !bytes.empty(); bytes.remove_prefix(put)) {
        if (!WriteFile(file, bytes.data(), std::min<std::size_t>(bytes.size(), largest_transfer), &put,
                       nullptr))
            return GetLastError();
    }
    return ERROR_SUCCESS;
}

// Returns the error.
DWORD for_each_entry(const std::wstring& folder, const std::function<void(const WIN32_FIND_DATAW&)>& visit) {
    WIN32_FIND_DATAW entry{};
    HANDLE search =
        FindFirstFileExW((folder + (folder.ends_with(L'\\') ? L"*" : L"\\*")).c_str(), FindExInfoBasic,
                         &entry, FindExSearchNameMatch, nullptr, FIND_FIRST_EX_LARGE_FETCH);
    // Only the root of a drive can have no entry at all.
    if (search == INVALID_HANDLE_VALUE) return error_unless(GetLastError() == ERROR_FILE_NOT_FOUND);
    const std::unique_ptr<void, decltype(&FindClose)> closer(search, FindClose);
    do {
        const std::wstring_view name = entry.cFileName;
        if (name != L"." && name != L"..") visit(entry);
    } while (FindNextFileW(search, &entry));
    return error_unless(GetLastError() == ERROR_NO_MORE_FILES);
}

bool delete_file(const std::wstring& path) {
    const DWORD error = displace(path, [&] { return DeleteFileW(path.c_str()); });
    return error == ERROR_SUCCESS || error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND;
}

// A link to a folder goes like an empty folder.
void delete_tree(const std::wstring& path, const WIN32_FIND_DATAW& about) {
    if ((about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) == 0) {
        delete_file(path);
        return;
    }
    if (!is_link(about))
        for_each_entry(
            path, [&](const WIN32_FIND_DATAW& entry) { delete_tree(path + L'\\' + entry.cFileName, entry); });
    RemoveDirectoryW(path.c_str());
}

// Asking for it opens the registry, so that is done once.
const std::string& machine_name() {
    static const std::string known = [] {
        std::array<wchar_t, MAX_COMPUTERNAME_LENGTH + 1> name{};
        DWORD size = name.size();
        GetComputerNameW(name.data(), &size);
        return narrow(name.data());
    }();
    return known;
}

struct HeldLock : FolderLock {
    Handle file;
    // Closing alone would release it only when the system finds the time.
    ~HeldLock() override { UnlockFile(file.get(), 0, 0, 1, 0); }
};

class WindowsDisk : public Disk {
public:
    explicit WindowsDisk(const std::string& folder) : folder_(normal_path(folder)) {}

    Stamp stamp(const std::string& path) const override {
        const std::wstring name = native(path);
        std::wstring kernel_name = name;
        kernel_name[1] = L'?';
        const auto size = static_cast<USHORT>(kernel_name.size() * sizeof(wchar_t));
        if (size != kernel_name.size() * sizeof(wchar_t)) return {};
        UNICODE_STRING text{size, size, kernel_name.data()};
        OBJECT_ATTRIBUTES object{
            .Length = sizeof object, .ObjectName = &text, .Attributes = OBJ_CASE_INSENSITIVE};
        FILE_NETWORK_OPEN_INFORMATION about{};
        if (NtQueryFullAttributesFile(&object, &about) < 0) return {};
        if ((about.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0) {
            const Handle file = open_to_query(name);
            IO_STATUS_BLOCK status{};
            if (NtQueryInformationFile(file.get(), &status, &about, sizeof about,
                                       FileNetworkOpenInformation) < 0)
                return {};
        }
        const bool is_folder = (about.FileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
        // FAT has no time of change, and does not date a folder when a file comes or goes. So a folder there
        // is never settled.
        const std::int64_t changed = about.ChangeTime.QuadPart != 0
                                         ? nanoseconds_since_1970(about.ChangeTime.QuadPart)
                                     : is_folder ? now()
                                                 : 0;
        return {about.EndOfFile.QuadPart, nanoseconds_since_1970(about.LastWriteTime.QuadPart), changed,
                static_cast<std::uint64_t>(about.CreationTime.QuadPart), is_folder};
    }

    Bytes read(const std::string& path) const override {
        const Handle file = open_to_read(path);
        LARGE_INTEGER whole{};
        check(error_unless(GetFileSizeEx(file.get(), &whole)), "read this file", path);
        if (static_cast<std::uint64_t>(whole.QuadPart) > max_file_size)
            throw Error(fmt::format("the file is over the limit of {} MiB; split it", max_file_size >> 20),
                        path);
        Bytes bytes(whole.QuadPart, '\0');
        std::size_t size = 0;
        for (DWORD got = 1; size < bytes.size() && got > 0; size += got) {
            const auto wanted = std::min<std::size_t>(bytes.size() - size, largest_transfer);
            check(patiently([&] {
                      return error_unless(ReadFile(file.get(), &bytes[size], wanted, &got, nullptr));
                  }),
                  "read this file", path);
        }
        bytes.resize(size);
        return bytes;
    }

    void list(const std::string& folder,
              const std::function<void(std::string_view, FileKind)>& visit) const override {
        const auto add = [&](const WIN32_FIND_DATAW& entry) {
            // Such as the recycle bin, which is not ours to look into.
            constexpr DWORD windows_own =
                FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM;
            if ((entry.dwFileAttributes & windows_own) == windows_own || entry.cFileName == lock_name) return;
            visit(narrow(entry.cFileName), (entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) == 0
                                               ? FileKind::file
                                           : is_link(entry) ? FileKind::linked_folder
                                                            : FileKind::folder);
        };
        check(for_each_entry(native(folder), add), "list this folder", folder);
    }

    std::string real_path(const std::string& path) const override {
        return win32::real_path(absolute(folder_, path));
    }

    bool is_read_only(const std::string& path) const override {
        // On a folder, the mark only says that it has a picture of its own.
        return has_attribute(native(path), FILE_ATTRIBUTE_READONLY) && !stamp(path).is_folder;
    }

    bool is_being_written(const std::string& path) const override {
        return !open(path, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, OPEN_EXISTING) &&
               GetLastError() == ERROR_SHARING_VIOLATION;
    }

    bool is_closed(const std::string& path) const override {
        return static_cast<bool>(
            open(path, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, OPEN_EXISTING));
    }

    void write_pieces(const std::string& path, const Pieces& pieces) override {
        replace(path, [&](HANDLE file) {
            DWORD error = ERROR_SUCCESS;
            pieces([&](ByteView bytes) {
                if (error == ERROR_SUCCESS) error = write_all(file, bytes);
            });
            return error;
        });
    }

    void copy(const std::string& from, const std::string& to) override {
        const Handle source = open_to_read(from);
        FILE_BASIC_INFO about{};
        GetFileInformationByHandleEx(source.get(), FileBasicInfo, &about, sizeof about);
        replace(to, [&](HANDLE file) {
            Bytes buffer(std::size_t{1} << 16, '\0');
            for (DWORD got = 1; got > 0;) {
                if (!ReadFile(source.get(), buffer.data(), buffer.size(), &got, nullptr))
                    return GetLastError();
                if (const DWORD error = write_all(file, ByteView(buffer).substr(0, got))) return error;
            }
            FILE_BASIC_INFO kept{.LastWriteTime = about.LastWriteTime,
                                 .FileAttributes = about.FileAttributes & FILE_ATTRIBUTE_READONLY};
            SetFileInformationByHandle(file, FileBasicInfo, &kept, sizeof kept);
            return error_unless(FlushFileBuffers(file));
        });
    }

    void move(const std::string& from, const std::string& to) override {
        check_name("write this file", to);
        check(create_folders(std::string(folder_of(to))), "write this file", to);
        if (folded_path(from) == folded_path(to)) {
            // Some disks see nothing to do when only the case differs.
            const std::string between =
                join_path(folder_of(to), temporary_name(machine_name(), GetCurrentProcessId()));
            check(rename(from, between), "write this file", to);
            return check(rename(between, to), "write this file", to);
        }
        const DWORD error = rename(from, to);
        if (error != ERROR_NOT_SAME_DEVICE) return check(error, "write this file", to);
        copy(from, to);
        remove_file(from);
    }

    void append(const std::string& path, ByteView bytes) override {
        check_name("write this file", path);
        const auto attempt = [&] {
            const Handle file = open(path, FILE_APPEND_DATA, share_all, OPEN_ALWAYS);
            return file ? write_all(file.get(), bytes) : GetLastError();
        };
        check(patiently(attempt), "write this file", path);
    }

    void touch(const std::string& path) override {
        FILETIME time{};
        GetSystemTimeAsFileTime(&time);
        SetFileTime(open(path, FILE_WRITE_ATTRIBUTES, share_all, OPEN_EXISTING).get(), nullptr, nullptr,
                    &time);
    }

    void make_folders(const std::string& folder) override {
        check_name("create this folder", folder);
        check(create_folders(folder), "create this folder", folder);
    }

    bool remove_file(const std::string& path) override {
        const std::wstring name = native(path);
        if (!has_attribute(name, FILE_ATTRIBUTE_DIRECTORY)) return delete_file(name);
        const auto entry = entry_at(name);
        return entry && is_link(*entry) && RemoveDirectoryW(name.c_str());
    }

    bool remove_empty_folder(const std::string& path) override {
        const auto entry = entry_at(native(path));
        return entry && !is_link(*entry) && RemoveDirectoryW(native(path).c_str());
    }

    void remove_tree(const std::string& path) override {
        if (const auto entry = entry_at(native(path))) delete_tree(native(path), *entry);
    }

    std::unique_ptr<FolderLock> try_lock(const std::string& folder, bool exclusive) override {
        if (!stamp(folder).is_folder) check(ERROR_PATH_NOT_FOUND, "open this folder", folder);
        auto lock = std::make_unique<HeldLock>();
        lock->file = open(join_path(folder, narrow(lock_name)), GENERIC_READ, share_all, OPEN_ALWAYS);
        OVERLAPPED from_the_start{};
        const DWORD flags = LOCKFILE_FAIL_IMMEDIATELY | (exclusive ? LOCKFILE_EXCLUSIVE_LOCK : 0);
        const bool taken = lock->file && !LockFileEx(lock->file.get(), flags, 0, 1, 0, &from_the_start) &&
                           GetLastError() == ERROR_LOCK_VIOLATION;
        return taken ? nullptr : std::move(lock);
    }

    bool is_abandoned_temporary(std::string_view name) const override {
        const std::int64_t writer = writer_of_temporary(name, machine_name());
        if (writer <= 0) return false;
        const Handle process(OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(writer)));
        return process ? WaitForSingleObject(process.get(), 0) == WAIT_OBJECT_0
                       : GetLastError() == ERROR_INVALID_PARAMETER;
    }

    std::string temporary_folder() const override { return win32::temporary_folder(); }

    // SQLite's usual layer for Windows stops at 1,040 bytes, and only a URI can ask for the other.
    std::string database_name(const std::string& path) const override {
        std::string uri = "file:";
        for (const char c : narrow(native(path)))
            uri += c == '%' || c == '?' || c == '#' ? fmt::format("%{:02X}", int{c}) : std::string(1, c);
        return uri + "?vfs=win32-longpath";
    }

private:
    std::wstring native(const std::string& path) const { return extended(absolute(folder_, path)); }

    Handle open(const std::string& path, DWORD access, DWORD share, DWORD disposition) const {
        const std::wstring name = native(path);
        return Handle(CreateFileW(name.c_str(), access, share, nullptr, disposition, 0, nullptr));
    }

    Handle open_to_read(const std::string& path) const {
        check_name("read this file", path);
        Handle file;
        const DWORD error = patiently([&] {
            file = open(path, GENERIC_READ, share_all, OPEN_EXISTING);
            return error_unless(file.get() != nullptr);
        });
        if (!file && stamp(path).is_folder)
            throw Error("this is not a regular file; name a file instead", path);
        check(error, "read this file", path);
        return file;
    }

    // These two return the error.
    DWORD create_folders(const std::string& folder) const {
        if (name_of(folder).empty() || stamp(folder).is_folder) return ERROR_SUCCESS;
        if (const DWORD error = create_folders(std::string(folder_of(folder)))) return error;
        const DWORD error = error_unless(CreateDirectoryW(native(folder).c_str(), nullptr));
        if (error != ERROR_ALREADY_EXISTS) return error;
        return stamp(folder).is_folder ? ERROR_SUCCESS : ERROR_DIRECTORY;
    }

    DWORD rename(const std::string& from, const std::string& to) const {
        const std::wstring target = native(to);
        const auto attempt = [&] {
            return MoveFileExW(native(from).c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING);
        };
        return attempt() ? ERROR_SUCCESS : displace(target, attempt);
    }

    // `fill` writes the new file, and returns the error.
    void replace(const std::string& path, const std::function<DWORD(HANDLE)>& fill) {
        check_name("write this file", path);
        const std::string folder(folder_of(path));
        const std::string temporary =
            join_path(folder, temporary_name(machine_name(), GetCurrentProcessId()));
        Handle file = open(temporary, GENERIC_WRITE, share_all, CREATE_NEW);
        if (!file) {
            check(create_folders(folder), "write this file", path);
            file = open(temporary, GENERIC_WRITE, share_all, CREATE_NEW);
        }
        DWORD error = file ? fill(file.get()) : GetLastError();
        file.reset();
        if (error == ERROR_SUCCESS) error = rename(temporary, path);
        if (error != ERROR_SUCCESS) remove_file(temporary);
        check(error, "write this file", path);
    }

    std::string folder_;
};

}  // namespace

std::unique_ptr<Disk> open_disk(const std::string& folder) {
    return std::make_unique<WindowsDisk>(folder);
}

}  // namespace difbuild::win32
