// A file that lists what difbuild has written, and is only ever added to. An entry is made before its output
// is put in place, so that however a build ends, the output is not taken for the user's afterwards.
#pragma once

#include <vector>

#include "base/data/hash.h"
#include "platform/disk.h"

namespace difbuild {

struct LoggedWrite {
    std::string path;
    Hash hash;
    bool side = false;
};

// A failure is passed over: it can only lead to a needless copy under .difbuild-replaced.
void log_write(Disk& disk, const std::string& log, const LoggedWrite& write);
// The oldest first, up to any entry that is cut off. Empty if there is no such file.
std::vector<LoggedWrite> read_write_log(const Disk& disk, const std::string& log);
// Drops all but the last entry for each path, once the file has grown long.
void shorten_write_log(Disk& disk, const std::string& log);

}  // namespace difbuild
