// Inputs that no corpus holds. They are seeded, so every run measures the same bytes.
#pragma once

#include <string>
#include <vector>

#include "support/maps.h"

namespace difbuild::bench {

// A house has 20 structural brushes and a light, and no two are of one size.
class Town {
public:
    enum class Edit { light_moved, light_added, brush_moved, brush_added };

    explicit Town(int houses);
    void edit(Edit edit, std::size_t house);
    std::string text() const;

private:
    struct House {
        test::Point min, max;
        std::vector<test::Point> lights;
        double bench = 0;  // How far it has been pushed along its wall.
        int crates = 0;
    };
    std::vector<House> houses_;
};

// town.map with its textures.
void write_town(const std::string& folder, int houses);

// 5,000 maps in 50 folders, each using 10 of 1,000 textures; and a build.ninja that has `map2dif` compile
// each when it or one of its textures changes.
void write_estate(const std::string& folder, const std::string& map2dif);
// The path of one of those maps.
std::string estate_map(int number);

// 1,000 missions of 100 objects, each in a folder of its own, as an archive of levels has them. Each names
// ten of 200 interiors, five of 50 shapes and a sky, and one in ten has a misspelt name. The interiors' maps
// are there to be built.
void write_missions(const std::string& folder);

// area.yaml, an area of the game's largest size with hills in it, and a prefab for each tile of the set.
void write_area(const std::string& folder, const std::string& set);

}  // namespace difbuild::bench
