// Doom's IWAD and PWAD files: the directory, and as much of a level as says where things stand.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "base/data/bytes.h"

namespace difbuild::doom {

// These records have the file's own layout.
struct Thing {
    std::int16_t x, y, angle;
    std::uint16_t type, flags;
};
struct Linedef {
    std::uint16_t start, end, flags, special, tag;
    std::array<std::uint16_t, 2> sides;  // Right, left.
};
struct Sidedef {
    std::array<std::int16_t, 2> offset;
    std::array<char, 24> textures;
    std::uint16_t sector;
};
struct Vertex {
    std::int16_t x, y;
};
struct Sector {
    std::int16_t floor, ceiling;
    std::array<char, 16> flats;
    std::uint16_t light, special, tag;
};
struct Seg {
    std::uint16_t start, end, angle, linedef, side, offset;
};
struct Subsector {
    std::uint16_t seg_count, first_seg;
};
struct Node {
    std::int16_t x, y, dx, dy;
    std::array<std::int16_t, 8> boxes;
    std::array<std::uint16_t, 2> children;  // Right, left.
};

constexpr std::uint16_t no_side = 0xFFFF;
constexpr std::uint16_t subsector_bit = 0x8000;
constexpr std::uint16_t line_blocks_monsters = 1 | 2;
constexpr std::uint16_t thing_skills = 1 | 2 | 4;
constexpr std::uint16_t thing_multiplayer = 16;

constexpr std::size_t max_levels = 4096;
constexpr std::size_t max_things = 1 << 22;
constexpr std::size_t max_records = 1 << 18;  // In one lump of a level.

struct Lump {
    std::string name;  // In upper case.
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
    std::uint32_t entry = 0;  // Where its directory entry is.
};

// Lines, sides and sectors refer to one another within range. The node lumps are not checked, and are empty
// if they are not in the original format.
struct Level {
    std::string name;
    std::vector<Thing> things;
    std::vector<Linedef> linedefs;
    std::vector<Sidedef> sidedefs;
    std::vector<Vertex> vertices;
    std::vector<Sector> sectors;
    std::vector<Seg> segs;
    std::vector<Subsector> subsectors;
    std::vector<Node> nodes;
};

// A view of a file's bytes, which must outlive it. Everything here throws Error.
class Wad {
public:
    // Refuses levels in the Hexen and UDMF formats.
    explicit Wad(ByteView bytes);

    ByteView bytes() const { return bytes_; }
    const std::vector<Lump>& lumps() const { return lumps_; }
    std::size_t level_count() const { return markers_.size(); }
    const Lump& things_lump(std::size_t level) const { return lumps_[markers_[level] + 1]; }
    std::vector<Thing> things(std::size_t level) const;
    Level level(std::size_t level) const;

    // The file with each level's things replaced by as many others. They are written where they were, unless
    // another lump shares those bytes: then they go to the end of the file.
    Bytes with_things(const std::vector<std::vector<Thing>>& things) const;

private:
    const Lump* find(std::size_t marker, std::string_view name) const;
    template <class Record>
    std::vector<Record> records(std::size_t level, std::string_view name) const;

    ByteView bytes_;
    std::vector<Lump> lumps_;
    std::vector<std::size_t> markers_;
};

}  // namespace difbuild::doom
