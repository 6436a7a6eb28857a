// difbuild cache prune.
#include <fmt/core.h>

#include "base/text/text.h"
#include "cli/building/sharing.h"
#include "engine/cache/team_cache.h"

namespace difbuild {
namespace {

int run_cache(const Invocation& invocation) {
    const std::string folder = cache_location(invocation);
    if (folder.empty()) throw Error("name the cache's folder with --cache");
    if (is_url(folder))
        throw Error("a server cannot be pruned from here; run this on the server, with its folder");
    const std::optional<std::uint64_t> size = parse_size(invocation.value("--max-size", "10GB"));
    if (!size) throw Error("write --max-size with its unit, such as 500MB or 2GB");
    const std::optional<double> days = parse_number(invocation.value("--max-days", "30"));
    if (!days || *days < 0 || *days > 36500)
        throw Error("--max-days takes a number of days, from 0 to 36500");

    const bool dry = invocation.has("--dry-run");
    const Pruned pruned = prune_cache(
        *invocation.open_disk(), folder,
        {*size, invocation.system.clock().now() - static_cast<std::int64_t>(*days * 86400e9), dry});
    Console console(invocation);
    console.emit(Event("pruned")
                     .number("removed", pruned.removed)
                     .number("removed_bytes", pruned.removed_bytes)
                     .number("kept", pruned.kept)
                     .number("kept_bytes", pruned.kept_bytes));
    const auto amount = [](std::size_t count, std::uint64_t bytes) {
        return fmt::format("{} ({:.1f} MB)", counted(count, "entry", "entries"),
                           static_cast<double>(bytes) / (1 << 20));
    };
    console.say(fmt::format("{} {}, {} kept", amount(pruned.removed, pruned.removed_bytes),
                            dry ? "to remove" : "removed", amount(pruned.kept, pruned.kept_bytes)));
    console.done(true);
    return exit_done;
}

}  // namespace

Command cache_command() {
    return {
        .name = "cache",
        .summary = "Prunes a shared cache: removes the entries that were used longest ago",
        .examples = {"difbuild cache prune --cache /mnt/team/cache",
                     "difbuild cache prune --cache /srv/difbuild --max-size 2GB --max-days 7"},
        .arguments = {{"ACTION", "What to do with the cache", Argument::value, true, {"prune"}},
                      {"--cache", "The cache's folder (default: $DIFBUILD_CACHE)"},
                      {"--max-size", "Keep at most this much (default: 10GB)"},
                      {"--max-days", "Keep nothing that was not used in this many days (default: 30)"},
                      {"-n,--dry-run", "Say how much would be removed, and change nothing", Argument::flag}},
        .run = run_cache};
}

}  // namespace difbuild
