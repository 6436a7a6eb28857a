// Whether a monster has room to stand at a point of a level.
#pragma once

#include <cstdint>
#include <vector>

#include "assets/randomize/effort.h"
#include "assets/randomize/things.h"
#include "formats/doom/wad.h"

namespace difbuild::randomize {

// Finds the lines or things near a place quickly, by sorting them into strips that run from west to east.
class Strips {
public:
    explicit Strips(Effort& effort) : effort_(effort) {}
    void add(std::uint32_t item, int south, int north);
    // The items of the strips that reach from `south` to `north`; one that spans several comes once for each.
    template <class Visit>
    void visit(int south, int north, const Visit& visit) const {
        for (int strip = strip_of(south), last = strip_of(north); strip <= last; ++strip) {
            effort_.spend(strips_[strip].size());
            for (const std::uint32_t item : strips_[strip]) visit(item);
        }
    }

private:
    static int strip_of(int y);
    Effort& effort_;
    std::vector<std::vector<std::uint32_t>> strips_{512};
};

// Whether a monster fits at a spot, or else the first of the three reasons why it does not.
enum class Fit : std::uint8_t { fits, in_wall, too_tall, step_too_high };

class FloorPlan {
public:
    // What surrounds a point, as far as the largest monster reaches.
    struct Spot {
        int x = 0;
        int y = 0;
        const doom::Sector* sector = nullptr;  // Null outside the level.
        std::vector<std::uint32_t> lines;
    };

    FloorPlan(const doom::Level& level, Effort& effort);
    Spot spot(int x, int y) const;
    Fit fit(const Spot& spot, const ThingType& monster) const;

private:
    const doom::Sector* sector_of(const doom::Linedef& line, bool left) const;
    const doom::Sector* sector_by_nodes(int x, int y) const;
    const doom::Sector* sector_by_ray(int x, int y) const;
    bool crosses(const doom::Linedef& line, int x, int y, int radius) const;

    const doom::Level& level_;
    Strips lines_;
};

}  // namespace difbuild::randomize
