#include "formats/doom/wad.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/diagnostics/diagnostic.h"

namespace difbuild::doom {
namespace {

static_assert(sizeof(Thing) == 10 && sizeof(Linedef) == 14 && sizeof(Sidedef) == 30 && sizeof(Sector) == 26 &&
              sizeof(Seg) == 12 && sizeof(Node) == 28);

constexpr std::size_t entry_size = 16;
constexpr std::size_t max_lumps = 1 << 20;
constexpr std::array<std::string_view, 11> level_lumps{"THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES",
                                                       "SEGS",   "SSECTORS", "NODES",    "SECTORS",
                                                       "REJECT", "BLOCKMAP", "BEHAVIOR"};

std::string lump_name(ByteView field) {
    std::string name(field.substr(0, field.find('\0')));
    for (char& c : name) {
        if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
    }
    return name;
}

bool has_original_nodes(ByteView nodes) {
    return nodes.size() % sizeof(Node) == 0 && !nodes.starts_with("XNOD") && !nodes.starts_with("ZNOD") &&
           !nodes.starts_with("xNd4");
}

void check_references(const Level& level) {
    const auto check = [&](std::size_t index, std::size_t count, std::string_view what) {
        if (index < count) return;
        throw Error(fmt::format("level {} refers to {} {} and has only {}; repair it in a level editor",
                                level.name, what, index, count));
    };
    for (const Linedef& line : level.linedefs) {
        check(std::max(line.start, line.end), level.vertices.size(), "vertex");
        for (const std::uint16_t side : line.sides) {
            if (side == no_side) continue;
            check(side, level.sidedefs.size(), "sidedef");
            check(level.sidedefs[side].sector, level.sectors.size(), "sector");
        }
    }
}

}  // namespace

Wad::Wad(ByteView bytes) : bytes_(bytes) {
    if (bytes.starts_with("WAD2") || bytes.starts_with("WAD3")) {
        throw Error("this is a texture wad, which has no levels; name a Doom IWAD or PWAD");
    }
    if (!bytes.starts_with("IWAD") && !bytes.starts_with("PWAD")) {
        throw Error("this is not a Doom WAD: it does not begin with IWAD or PWAD; name one that does");
    }
    ByteReader in(bytes);
    in.seek(4);
    const auto count = in.read<std::uint32_t>();
    in.seek(in.read<std::uint32_t>());
    in.require(count, entry_size);
    if (count > max_lumps)
        throw Error(fmt::format("the WAD is over the limit of {} lumps; split it", max_lumps));
    lumps_.resize(count);
    for (Lump& lump : lumps_) {
        lump.entry = in.position();
        lump.offset = in.read<std::uint32_t>();
        lump.size = in.read<std::uint32_t>();
        lump.name = lump_name(in.take(8));
        if (lump.size == 0) lump.offset = 0;  // Markers point anywhere.
        if (std::uint64_t{lump.offset} + lump.size > bytes.size()) {
            throw Error(fmt::format(
                "the file is cut off or damaged: lump {} lies beyond its end; restore it from a copy",
                lump.name));
        }
    }
    for (std::size_t marker = 0; marker + 1 < lumps_.size(); ++marker) {
        const std::string& first = lumps_[marker + 1].name;
        if (first == "TEXTMAP" || (first == "THINGS" && find(marker, "BEHAVIOR") != nullptr)) {
            throw Error(fmt::format("level {} is in the {} format; only Doom's own format is supported",
                                    lumps_[marker].name, first == "TEXTMAP" ? "UDMF" : "Hexen"));
        }
        if (first == "THINGS") markers_.push_back(marker);
    }
    // Levels may share their bytes, so the size of the file does not bound this.
    std::size_t things = 0;
    for (std::size_t level = 0; level < markers_.size(); ++level)
        things += things_lump(level).size / sizeof(Thing);
    if (markers_.size() > max_levels || things > max_things) {
        throw Error(fmt::format("the WAD is over the limit of {} levels or {} things; split it", max_levels,
                                max_things));
    }
}

const Lump* Wad::find(std::size_t marker, std::string_view name) const {
    for (std::size_t i = marker + 1; i < std::min(lumps_.size(), marker + 1 + level_lumps.size()); ++i) {
        if (lumps_[i].name == name) return &lumps_[i];
        if (std::find(level_lumps.begin(), level_lumps.end(), lumps_[i].name) == level_lumps.end()) break;
    }
    return nullptr;
}

template <class Record>
std::vector<Record> Wad::records(std::size_t level, std::string_view name) const {
    const std::string& level_name = lumps_[markers_[level]].name;
    const Lump* lump = find(markers_[level], name);
    if (lump == nullptr) {
        throw Error(
            fmt::format("level {} has no {} lump; save it again from a level editor", level_name, name));
    }
    // As in the engine, a part of a record at the end is ignored.
    const std::size_t count = lump->size / sizeof(Record);
    if (count > max_records) {
        throw Error(
            fmt::format("level {} is over the limit of {} {}; split it", level_name, max_records, name));
    }
    return ByteReader(bytes_.substr(lump->offset, lump->size)).read_array<Record>(count);
}

std::vector<Thing> Wad::things(std::size_t level) const {
    return records<Thing>(level, "THINGS");
}

Level Wad::level(std::size_t level) const {
    const std::size_t marker = markers_[level];
    Level result{.name = lumps_[marker].name,
                 .things = things(level),
                 .linedefs = records<Linedef>(level, "LINEDEFS"),
                 .sidedefs = records<Sidedef>(level, "SIDEDEFS"),
                 .vertices = records<Vertex>(level, "VERTEXES"),
                 .sectors = records<Sector>(level, "SECTORS")};
    check_references(result);
    const Lump* nodes = find(marker, "NODES");
    if (nodes != nullptr && nodes->size > 0 && find(marker, "SEGS") != nullptr &&
        find(marker, "SSECTORS") != nullptr &&
        has_original_nodes(bytes_.substr(nodes->offset, nodes->size))) {
        result.segs = records<Seg>(level, "SEGS");
        result.subsectors = records<Subsector>(level, "SSECTORS");
        result.nodes = records<Node>(level, "NODES");
    }
    return result;
}

Bytes Wad::with_things(const std::vector<std::vector<Thing>>& things) const {
    Bytes out(bytes_);
    for (std::size_t level = 0; level < markers_.size(); ++level) {
        if (things[level].empty()) continue;
        const Lump& lump = things_lump(level);
        const auto overlaps = [&](std::size_t offset, std::size_t size) {
            return offset < lump.offset + lump.size && lump.offset < offset + size;
        };
        const bool shared = overlaps(0, 12) || overlaps(lumps_[0].entry, lumps_.size() * entry_size) ||
                            std::any_of(lumps_.begin(), lumps_.end(), [&](const Lump& other) {
                                return &other != &lump && overlaps(other.offset, other.size);
                            });
        Bytes data;
        append_array(data, things[level]);
        data += bytes_.substr(lump.offset + data.size(), lump.size - data.size());
        if (shared) {
            const auto offset = static_cast<std::uint32_t>(out.size());
            std::memcpy(&out[lump.entry], &offset, sizeof offset);
            out += data;
        } else {
            out.replace(lump.offset, lump.size, data);
        }
    }
    return out;
}

}  // namespace difbuild::doom
