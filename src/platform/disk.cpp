#include "platform/disk.h"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <random>

#include "base/data/hash.h"
#include "base/text/paths.h"
#include "base/text/text.h"

namespace difbuild {
namespace {

constexpr std::int64_t second = 1'000'000'000;
// Linux and Windows stamp files from a clock that ticks at least 64 times a second. FAT counts in steps of
// two seconds.
constexpr std::int64_t fine_tick = second / 50;
constexpr std::int64_t coarse_tick = 2 * second;
constexpr std::string_view temporary_prefix = ".difbuild-";

std::string machine_prefix(std::string_view machine) {
    return fmt::format("{}{:08x}-", temporary_prefix, hash_of(machine).low >> 32);
}

}  // namespace

bool Stamp::is_settled(const Clock& clock) const {
    const std::int64_t tick = changed % fine_tick == 0 ? coarse_tick : fine_tick;
    return std::max(modified, changed) < clock.now() - tick;
}

std::string unique_name() {
    // Opening the device for each name would cost more than writing a small file.
    static std::random_device device;
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    return fmt::format("{:08x}{:08x}", device(), device());
}

std::string temporary_name(std::string_view machine, std::int64_t process) {
    return fmt::format("{}{}-{}.tmp", machine_prefix(machine), process, unique_name());
}

bool is_temporary_name(std::string_view name) {
    return name.starts_with(temporary_prefix) && name.ends_with(".tmp");
}

std::int64_t writer_of_temporary(std::string_view name, std::string_view machine) {
    const std::string prefix = machine_prefix(machine);
    if (!is_temporary_name(name) || !name.starts_with(prefix)) return 0;
    name.remove_prefix(prefix.size());
    return parse_integer(name.substr(0, name.find('-'))).value_or(0);
}

ScratchFolder::ScratchFolder(Disk& disk, const std::string& parent)
    : disk_(disk), path_(join_path(parent, "difbuild-" + unique_name())) {
    disk.make_folders(path_);
}

}  // namespace difbuild
