#include "platform/windows/command_line.h"

#include <fmt/core.h>

#include <map>

#include "base/diagnostics/diagnostic.h"
#include "platform/windows/win32.h"

namespace difbuild::win32 {
namespace {

std::string quoted(const std::string& word) {
    // Programs that come from Unix expand wildcards and braces outside quotes, and heed single quotes.
    if (!word.empty() && word.find_first_of(" \t\r\n\v\"'*?[{") == std::string::npos) return word;
    std::string text = "\"";
    std::size_t backslashes = 0;  // They count double only before a quote.
    for (const char c : word) {
        if (c == '"') text.append(backslashes + 1, '\\');
        backslashes = c == '\\' ? backslashes + 1 : 0;
        text += c;
    }
    return text.append(backslashes, '\\') + '"';
}

}  // namespace

std::string command_line(const std::vector<std::string>& words) {
    std::string line;
    for (const std::string& word : words) line += (line.empty() ? "" : " ") + quoted(word);
    return line;
}

std::string batch_command_line(const std::vector<std::string>& words) {
    std::string line;
    for (const std::string& word : words) {
        const bool is_file = line.empty();
        if (const std::size_t at = word.find_first_of(is_file ? "%" : "\"%!^&|<>\r\n");
            at != std::string::npos) {
            throw Error(
                fmt::format("cannot hand '{}' to a batch file, whose shell would act on the {}; remove it, "
                            "or run a program "
                            "in place of '{}'",
                            word, word[at] < ' ' ? "line break" : word.substr(at, 1), words.front()));
        }
        const bool plain =
            !is_file && !word.empty() && word.find_first_of(" \t\v\f,;=()") == std::string::npos;
        line += (is_file ? "" : " ") + (plain ? word : '"' + word + '"');
    }
    // No start-up scripts, no !variables!, and only the outermost quotes come off.
    return "cmd.exe /d /v:off /s /c \"" + line + '"';
}

std::wstring environment_block(const std::vector<std::string>& added) {
    const auto in_order = [](const std::wstring& a, const std::wstring& b) {
        return CompareStringOrdinal(a.c_str(), -1, b.c_str(), -1, TRUE) == CSTR_LESS_THAN;
    };
    std::map<std::wstring, std::wstring, decltype(in_order)> by_name;
    // Some of cmd.exe's names start with '='.
    const auto set = [&](const std::wstring& pair) { by_name[pair.substr(0, pair.find(L'=', 1))] = pair; };
    wchar_t* const ours = GetEnvironmentStringsW();
    for (const wchar_t* at = ours; *at != L'\0'; at += std::wcslen(at) + 1) set(at);
    FreeEnvironmentStringsW(ours);
    for (const std::string& pair : added) set(wide(pair));
    std::wstring block;
    for (const auto& [name, pair] : by_name) block += pair + L'\0';
    return block;
}

}  // namespace difbuild::win32
