#include <fmt/core.h>

#include "base/diagnostics/diagnostic.h"
#include "base/text/paths.h"
#include "base/text/text.h"
#include "base/threads/parallel.h"
#include "map2dif/command_line.h"
#include "map2dif/run.h"
#include "platform/heap.h"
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

}  // namespace
}  // namespace difbuild::map2dif

int main(int count, char** words) {
    using namespace difbuild;
    map2dif::ExitStatus on_error = map2dif::exit_bad_input;
    try {
        const std::vector<std::string_view> arguments(words + 1, words + count);
        const RuleFile rule = load_interior_rule();
        return map2dif::obey(map2dif::read_command_line(arguments, rule), rule, on_error);
    } catch (const Error& error) {
        std::fprintf(stderr, "%s\n", to_string(error.diagnostic()).c_str());
    } catch (const std::bad_alloc&) {
        std::fputs("error: out of memory; split the map into several interiors\n", stderr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
    }
    return on_error;
}
