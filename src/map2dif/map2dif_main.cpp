#include <fmt/core.h>

#include "base/diagnostics/diagnostic.h"
#include "base/text/paths.h"
#include "base/text/text.h"
#include "base/threads/parallel.h"
#include "map2dif/command_line.h"
#include "map2dif/run.h"
#include "platform/desktop.h"
#include "platform/heap.h"
#include "platform/system.h"
#include "project/rules/lone_interior.h"

namespace difbuild::map2dif {
namespace {

int obey(const CommandLine& line, const RuleFile& rule, ExitStatus& on_error) {
    const Options& options = line.options;
    if (options.flag("help")) {
        fmt::print("{}", usage(rule));
        return exit_done;
    }
    if (options.flag("version")) {
        fmt::print("map2dif (difbuild) {}\n", DIFBUILD_VERSION);
        if (line.maps.empty()) return exit_done;
    }
    if (line.maps.size() != 1) throw Error("name exactly one map\n\n" + usage(rule));
    if (!equal_ignoring_case(extension_of(line.maps[0]), ".map") && !rule.builds_on_request(line.maps[0]))
        throw Error("this is no .map file, Constructor scene or mesh; name one", line.maps[0]);
    for (const std::string& flag : line.ignored)
        fmt::print(stderr, "warning: the unknown flag {} is ignored\n", flag);

    on_error = exit_failed;
    ExitStatus status = exit_done;
    with_threads(
        static_cast<int>(options.integer("jobs")), [&] { status = run(line, rule); }, prepare_heap);
    return status;
}

int obey(const std::vector<std::string>& words) {
    ExitStatus on_error = exit_bad_input;
    const auto complain = [](std::string_view text) {
        for (const std::string_view piece : {text, std::string_view("\n")})
            native_system().terminal().write(Terminal::Stream::error, piece);
    };
    try {
        const std::vector<std::string_view> arguments(words.begin(), words.end());
        const RuleFile rule = load_interior_rule();
        return obey(read_command_line(arguments, rule), rule, on_error);
    } catch (const Error& error) {
        complain(to_string(error.diagnostic()));
    } catch (const std::bad_alloc&) {
        complain("error: out of memory; split the map into several interiors");
    } catch (const std::exception& error) {
        complain(std::string("error: ") + error.what());
    }
    return on_error;
}

}  // namespace
}  // namespace difbuild::map2dif

int main(int count, char** arguments) {
    const std::vector<std::string> words(arguments + 1, arguments + count);
    const int status = difbuild::map2dif::obey(words);
    if (difbuild::started_from_desktop(words)) difbuild::keep_window_open();
    return status;
}
