#include <fmt/core.h>

#include <algorithm>

#include "base/diagnostics/diagnostic.h"
#include "base/text/paths.h"
#include "base/text/text.h"
#include "platform/file_names.h"
#include "platform/windows/command_line.h"
#include "platform/windows/names.h"
#include "platform/windows/parts.h"
#include "platform/windows/win32.h"

namespace difbuild::win32 {
namespace {

constexpr DWORD cancel_check_ms = 10;
constexpr std::size_t longest_line = 32766;
constexpr std::size_t longest_batch_line = 8191;

Error cannot_run(const ProcessRequest& request, std::string_view why) {
    return Error(fmt::format("cannot run '{}': {}", request.arguments.front(), why));
}

// As on Linux, a bare name is looked for on the PATH alone, never in a project that may have been downloaded.
std::string find_program(const ProcessRequest& request) {
    const std::string& word = request.arguments.front();
    std::vector<std::string> folders{request.folder};
    if (word.find_first_of("/\\") == std::string::npos) {
        folders.clear();
        std::string path = variable("PATH");
        std::erase(path, '"');
        for (const std::string_view folder : split(path, ";")) {
            if (is_absolute(normal_path(folder))) folders.push_back(absolute(request.folder, folder));
        }
    }
    for (const std::string& folder : folders) {
        for (const std::string& file : program_files(word)) {
            std::string path = absolute(folder, file);
            // This bit is also set if there is nothing.
            if ((GetFileAttributesW(extended(path).c_str()) & FILE_ATTRIBUTE_DIRECTORY) == 0) return path;
        }
    }
    throw cannot_run(request,
                     "there is no such .exe, .bat or .cmd file; check the command's first word, and put a "
                     "script's interpreter before it");
}

// No process can work in a folder with a long path, but most disks have a short name for it as well.
std::wstring working_folder(const ProcessRequest& request) {
    constexpr std::size_t longest = MAX_PATH - 2;
    std::wstring folder = plain(request.folder);
    if (folder.size() <= longest) return folder;
    const std::wstring full = extended(request.folder);
    folder = plain(normal_path(narrow(
        filled_by([&](wchar_t* text, DWORD size) { return GetShortPathNameW(full.c_str(), text, size); }))));
    if (folder.empty() || folder.size() > longest)
        throw cannot_run(request,
                         "Windows starts no program in a folder with so long a path; move the project");
    return folder;
}

struct Invocation {
    std::wstring program;
    std::wstring line;
};

Invocation invocation_of(const ProcessRequest& request) {
    const std::string file = find_program(request);
    const std::wstring program = plain(file).size() < MAX_PATH ? plain(file) : extended(file);
    std::vector<std::string> words = request.arguments;
    words.front() = narrow(program);
    const std::string extension = lower(extension_of(file));
    const bool is_batch = extension == ".bat" || extension == ".cmd";
    // cmd.exe would go on in C:\Windows.
    if (is_batch && request.folder.starts_with("//"))
        throw cannot_run(request, "a batch file cannot work in a share; map the share to a drive letter");
    const std::wstring line = wide(is_batch ? batch_command_line(words) : command_line(words));
    if (const std::size_t limit = is_batch ? longest_batch_line : longest_line; line.size() > limit)
        throw cannot_run(request,
                         fmt::format("Windows takes no command of over {} characters; shorten it", limit));
    if (!is_batch) return {program, line};
    return {
        filled_by([](wchar_t* text, DWORD size) { return GetSystemDirectoryW(text, size); }) + L"\\cmd.exe",
        line};
}

// What a program prints goes to a file. A pipe would stall whatever it leaves running, such as a game.
class Capture {
public:
    Capture()
        : file_(CreateFileW(extended(join_path(temporary_folder(), "difbuild-" + unique_name())).c_str(),
                            GENERIC_READ | GENERIC_WRITE, share_all, nullptr, CREATE_NEW,
                            FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr)) {
        if (!file_)
            throw Error("cannot write in this folder: " + error_text(GetLastError()), temporary_folder());
    }

    HANDLE handle() const { return file_.get(); }

    std::uint64_t size() const {
        LARGE_INTEGER size{};
        GetFileSizeEx(handle(), &size);
        return size.QuadPart;
    }

    Bytes read() const {
        Bytes bytes(std::min(size(), max_file_size), '\0');
        OVERLAPPED from_the_start{};
        DWORD got = 0;
        if (!bytes.empty() && !ReadFile(handle(), bytes.data(), bytes.size(), &got, &from_the_start))
            throw Error("cannot read what the command printed: " + error_text(GetLastError()));
        bytes.resize(got);
        return bytes;
    }

private:
    Handle file_;
};

void set_limits(const Handle& job, DWORD flags) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{.BasicLimitInformation = {.LimitFlags = flags}};
    SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
}

}  // namespace

ProcessResult run_process(const ProcessRequest& request, const std::function<bool()>& cancelled) {
    Invocation invocation = invocation_of(request);
    const std::wstring folder = working_folder(request);
    const Capture output;
    const Capture errors;
    const Handle nothing(CreateFileW(L"NUL", GENERIC_READ, share_all, nullptr, OPEN_EXISTING, 0, nullptr));
    std::array streams{nothing.get(), output.handle(), errors.handle()};
    Attributes attributes;
    STARTUPINFOEXW start{.StartupInfo = {.cb = sizeof start}, .lpAttributeList = attributes.get()};
    attributes.hand_on(streams, start.StartupInfo);

    // A job holds the program with its children, and ends them however we end. In a group of their own they
    // do not hear Ctrl-C before we do, which would look like a failure.
    const Handle job(CreateJobObjectW(nullptr, nullptr));
    set_limits(job, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE);
    constexpr DWORD flags = CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP | CREATE_UNICODE_ENVIRONMENT |
                            EXTENDED_STARTUPINFO_PRESENT;
    PROCESS_INFORMATION started{};
    if (!CreateProcessW(invocation.program.c_str(), invocation.line.data(), nullptr, nullptr, TRUE, flags,
                        environment_block(request.environment).data(), folder.c_str(), &start.StartupInfo,
                        &started)) {
        throw cannot_run(request, error_text(GetLastError()) + "; check the command's first word");
    }
    const Handle process(started.hProcess);
    const Handle thread(started.hThread);
    AssignProcessToJobObject(job.get(), process.get());
    ResumeThread(thread.get());

    while (WaitForSingleObject(process.get(), cancel_check_ms) == WAIT_TIMEOUT) {
        if (!cancelled() && output.size() + errors.size() <= max_file_size) continue;
        TerminateJobObject(job.get(), 1);
        TerminateProcess(process.get(), 1);
    }
    set_limits(job, 0);  // What it has started may go on.
    DWORD status = 0;
    GetExitCodeProcess(process.get(), &status);
    if (status == 0 && output.size() > max_file_size)
        throw cannot_run(request, fmt::format("it printed more than {} MiB", max_file_size >> 20));
    return {.status = static_cast<int>(status), .output = output.read(), .errors = errors.read()};
}

}  // namespace difbuild::win32
