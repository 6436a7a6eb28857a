#include "map2dif/parts.h"

#include <fmt/core.h>

#include "base/diagnostics/diagnostic.h"
#include "base/text/paths.h"
#include "formats/dif/part.h"
#include "scan/lod_set.h"

namespace difbuild::map2dif {
namespace {

bool is_part(ByteView bytes, std::uint32_t number) {
    try {
        const std::optional<dif::PartNumber> part = dif::part_number(dif::read(bytes));
        return part && part->number == number;
    } catch (const Error&) {
        return false;
    }
}

}  // namespace

void check_parts_are_free(FileView& files, const std::string& map, const std::string& dif,
                          std::uint32_t count) {
    for (std::uint32_t number = 2; number <= count; ++number) {
        const std::string part = dif::part_path(dif, number);
        for (const char* suffix : {"", "_0"}) {
            const std::string name = fmt::format("{}{}{}", stem_of(part), suffix, extension_of(map));
            const std::vector<std::string> others = scan::lod_members(files, join_path(folder_of(map), name));
            if (others.empty()) continue;
            throw Error(fmt::format("this file would be made twice: from {} and from {}; rename one of them",
                                    name_of(map), name_of(others[0])),
                        part);
        }
        const std::optional<std::string> there = files.find(std::string(folder_of(part)), name_of(part));
        if (!there || is_part(files.read(*there), number)) continue;
        throw Error(fmt::format("part {} of {} would replace this file, which is no such part; move it away, "
                                "or rename the map",
                                number, name_of(map)),
                    *there);
    }
}

std::vector<std::string> remove_old_parts(Disk& disk, const std::string& dif, std::uint32_t count) {
    std::vector<std::string> removed;
    for (std::uint32_t number = count + 1;; ++number) {
        const std::string path = dif::part_path(dif, number);
        const Stamp stamp = disk.stamp(path);
        if (!stamp.exists() || stamp.is_folder || disk.is_read_only(path) ||
            !is_part(disk.read(path), number) || !disk.remove_file(path))
            return removed;
        removed.push_back(path);
    }
}

}  // namespace difbuild::map2dif
