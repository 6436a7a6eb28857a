#include "engine/files/write_log.h"

#include <map>

#include "base/data/serial.h"
#include "base/diagnostics/diagnostic.h"

namespace difbuild {
namespace {

constexpr std::int64_t long_log = 1 << 20;

}  // namespace

void log_write(Disk& disk, const std::string& log, const LoggedWrite& write) {
    try {
        disk.append(log, encode(write));
    } catch (const Error&) {
        return;
    }
}

std::vector<LoggedWrite> read_write_log(const Disk& disk, const std::string& log) {
    std::vector<LoggedWrite> writes;
    if (!disk.stamp(log).exists()) return writes;
    try {
        const Bytes bytes = disk.read(log);
        for (ByteReader reader(bytes); reader.remaining() > 0;) {
            LoggedWrite write;
            serial::read(reader, write);
            writes.push_back(std::move(write));
        }
    } catch (const Error&) {
        // What was read before the damage still holds.
    }
    return writes;
}

void shorten_write_log(Disk& disk, const std::string& log) {
    if (disk.stamp(log).size < long_log) return;
    std::map<std::string, Bytes> latest;
    for (const LoggedWrite& write : read_write_log(disk, log)) latest[write.path] = encode(write);
    Bytes entries;
    for (const auto& [path, entry] : latest) entries += entry;
    disk.write(log, entries);
}

}  // namespace difbuild
