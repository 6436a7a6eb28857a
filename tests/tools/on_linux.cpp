// usage: on_linux PROGRAM [ARGUMENT...]
//
// Under Wine, runs one of Linux's programs as if it were a Windows one, so that tests have the same tools and
// servers on both systems. Under any other name, such as cp.exe, it runs the program of that name. Wine
// itself would start the program, but would give neither its output nor its exit status.
#include <windows.h>

#include <array>
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <future>
#include <string>
#include <vector>

namespace {

namespace fs = std::filesystem;

// The program is killed with us.
constexpr const char* script = R"(cd "$1" && exec </dev/null >>"$2" 2>>"$3" && shift 3 &&
    exec setpriv --pdeathsig KILL -- "$@")";

// Wine's drive Z: is Linux's root.
std::string without_drive(std::string text) {
    for (std::size_t at = text.find("Z:/"); at != std::string::npos; at = text.find("Z:/", at))
        text.erase(at, 2);
    return text;
}

// A file that the program writes, and that we copy to one of our own streams.
struct Relay {
    explicit Relay(DWORD own)
        : stream(GetStdHandle(own)),
          path("Z:" + std::string(std::getenv("TMPDIR")) + "/relay-" + std::to_string(GetCurrentProcessId()) +
               "-" + std::to_string(own)),
          file(CreateFileA(path.c_str(), GENERIC_READ, 0, nullptr, CREATE_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE,
                           nullptr)) {}

    void pass_on() const {
        std::array<char, 65536> buffer{};
        for (DWORD size = 0; ReadFile(file, buffer.data(), buffer.size(), &size, nullptr) && size > 0;)
            WriteFile(stream, buffer.data(), size, &size, nullptr);
    }

    HANDLE stream;
    std::string path;
    HANDLE file;
};

}  // namespace

int main(int count, char** arguments) {
    const Relay out(STD_OUTPUT_HANDLE);
    const Relay err(STD_ERROR_HANDLE);
    std::vector<std::string> words{"/bin/sh", "-c",    script, "sh", fs::current_path().generic_string(),
                                   out.path,  err.path};
    if (const fs::path name = fs::path(arguments[0]).stem(); name != "on_linux")
        words.push_back(name.string());
    words.insert(words.end(), arguments + 1, arguments + count);
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (std::string& word : words) pointers.push_back((word = without_drive(word)).data());
    pointers.push_back(nullptr);

    const auto spawn = reinterpret_cast<int(WINAPI*)(char**, int)>(
        reinterpret_cast<void*>(GetProcAddress(GetModuleHandleW(L"ntdll"), "__wine_unix_spawnvp")));
    std::future<int> status = std::async(std::launch::async, spawn, pointers.data(), TRUE);
    for (bool ended = false; !ended;) {
        ended = status.wait_for(std::chrono::milliseconds(10)) == std::future_status::ready;
        out.pass_on();
        err.pass_on();
    }
    return status.get();
}
