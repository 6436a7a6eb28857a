// Which textures have a scripted material. OpenMBU draws no other, and Torque 3D prefers one to an image.
#pragma once

#include <map>

#include "base/diagnostics/diagnostic.h"
#include "base/file_view.h"
#include "formats/materials/materials.h"

namespace difbuild::scan {

// Whether OpenMBU comes with a material for interiors of this name, so that a level needs no file for it.
bool is_stock_material(std::string_view name);

// The paths of all the materials files in a view.
std::vector<std::string> materials_files(FileView& files);

class MaterialTable {
public:
    struct Entry {
        materials::Material material;
        std::string file;
    };

    // A file that cannot be read is a warning. Of two materials for one texture, the first stays.
    void add(FileView& files, const std::string& path, Diagnostics& diagnostics);
    // Null if none maps this texture.
    const Entry* find(std::string_view name) const;

private:
    std::map<std::string, Entry> by_name_;  // In lower case.
};

}  // namespace difbuild::scan
