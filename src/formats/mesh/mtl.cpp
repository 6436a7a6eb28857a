#include "formats/mesh/mtl.h"

#include <fmt/core.h>

#include <sstream>

#include "base/text/lines.h"

// Compiled here, so that the programs need not load one more library each time they start.
#define TINYOBJLOADER_IMPLEMENTATION
#include <tiny_obj_loader.h>

namespace difbuild::mesh {

std::map<std::string, DiffuseMap> read_mtl(std::string_view text) {
    // The library is shown only what matters, in the one spelling that it knows.
    std::size_t count = 0;
    std::stringstream wanted;
    for_each_line(text, [&](int /*number*/, std::string_view line) {
        const std::string_view word = line.substr(0, line.find_first_of(" \t"));
        const std::string_view rest = trim(line.substr(word.size()));
        if (equal_ignoring_case(word, "map_Kd")) wanted << "map_Kd " << rest << '\n';
        if (!equal_ignoring_case(word, "newmtl")) return;
        if (++count > max_materials) {
            throw Error(fmt::format(
                "its .mtl is over the limit of {} materials; delete those that are not used", max_materials));
        }
        wanted << "newmtl " << rest << '\n';
    });
    std::map<std::string, int> numbers;
    std::vector<tinyobj::material_t> materials;
    std::string unheard;
    tinyobj::LoadMtl(&numbers, &materials, &wanted, &unheard, &unheard);

    std::map<std::string, DiffuseMap> maps;
    for (const tinyobj::material_t& material : materials) {
        const tinyobj::texture_option_t& options = material.diffuse_texopt;
        std::string_view image = material.diffuse_texname;
        if (image.size() > 2 && image.front() == '"' && image.back() == '"')
            image = image.substr(1, image.size() - 2);
        maps.try_emplace(material.name, DiffuseMap{std::string(image),
                                                   {options.scale[0], options.scale[1]},
                                                   {options.origin_offset[0], options.origin_offset[1]}});
    }
    return maps;
}

}  // namespace difbuild::mesh
