#include "stages/interior/mesh_source.h"

#include <fmt/core.h>

#include "base/data/hash.h"
#include "base/text/text.h"
#include "compile/source.h"
#include "formats/mesh/gltf.h"
#include "formats/mesh/obj.h"
#include "stages/interior/texture_search.h"

namespace difbuild::stages {
namespace {

// Where the mesh says, if that is within the project; else beside the mesh, since exporters often write the
// paths of the designer's own disk.
std::optional<ByteView> read_companion(Stage& stage, const std::string& mesh, std::string_view kind,
                                       const std::string& name) {
    const std::string folder(folder_of(mesh)), written = normal_path(name);
    Dependency dependency{std::string(kind), name};
    const auto look = [&](const std::string& within, std::string_view rest) {
        const std::string path = join_path(within, rest);
        if (dependency.path || rest.empty() || std::ranges::count(dependency.tried, path) > 0) return;
        dependency.path = stage.find(within, rest);
        if (!dependency.path) dependency.tried.push_back(path);
    };
    if (!leaves_root(written)) {
        look(folder, written);
    } else if (const std::string path = normal_path(join_path(folder, written));
               is_within(written, "..") && (is_absolute(mesh) || !leaves_root(path))) {
        look(std::string(folder_of(path)), name_of(path));
    }
    if (name_of(written) != "..") look(folder, name_of(written));
    stage.depend(dependency);
    return dependency.path ? std::optional(stage.read(*dependency.path)) : std::nullopt;
}

// Folders below the mesh's own are kept, and the texture search looks into them.
std::string texture_of_image(std::string_view image) {
    const std::string path = normal_path(image.substr(0, map::max_texture_name));
    return join_path(leaves_root(path) ? "" : folder_of(path), stem_of(path));
}

// Fit for a file's name on any system. The hash keeps the images of several meshes apart.
std::string texture_of_embedded(const mesh::Material& material) {
    std::string name(stem_of(scan::bare_name(material.image)).substr(0, 40));
    const auto is_plain = [](char c) {
        return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    };
    std::ranges::replace_if(name, std::not_fn(is_plain), '_');
    return lower(name) + "_" + to_hex(hash_of(material.embedded)).substr(0, 8);
}

// Blender numbers the copies of a material .001, .002 and so on.
std::string_view without_copy_number(std::string_view name) {
    const std::string_view ending = extension_of(name);
    const bool is_number = ending.size() == 4 && ending.find_first_not_of("0123456789", 1) == ending.npos;
    return is_number ? name.substr(0, name.size() - ending.size()) : name;
}

// A material without an image stands for the texture of its name, if there is one. Stock games are searched
// only later, so with those it always does.
std::string texture_of_name(Stage& stage, std::string_view material) {
    const std::string name(without_copy_number(material));
    const bool has_texture =
        !name.empty() && (!compile::needs_image(name) || stage.options().has("stock") ||
                          has_image(stage, search_settings(stage.source_path(), stage.options()), name));
    return has_texture ? name : "";
}

void warn_of_bare_faces(const mesh::Mesh& mesh, const std::vector<std::string>& textures,
                        Diagnostics& diagnostics) {
    const auto is_bare = [&](const mesh::Triangle& triangle) { return textures[triangle.material].empty(); };
    const auto first = std::ranges::find_if(mesh.triangles, is_bare);
    if (first == mesh.triangles.end()) return;
    const std::string count =
        counted(std::ranges::count_if(mesh.triangles, is_bare), "triangle has", "triangles have");
    const std::string_view name = without_copy_number(mesh.materials[first->material].name);
    diagnostics.warning(
        first->line,
        name.empty()
            ? fmt::format("{} no material, and will be WHITE; give each face a material with an image", count)
            : fmt::format("{} no image, and will be WHITE, the first in {}; give each material an image, or "
                          "put a .png or .jpg of its name beside the mesh",
                          count, map::describe(name)));
}

}  // namespace

map::Map read_mesh(Stage& stage, const std::string& path, ByteView bytes, Diagnostics& diagnostics) {
    map::Map map;
    map::Entity& world = map.entities.emplace_back(map::Entity{{{"classname", "worldspawn"}}});
    const Options& options = stage.options();

    const mesh::Companions companions = [&](std::string_view kind, const std::string& name) {
        return read_companion(stage, path, kind, name);
    };
    mesh::Mesh mesh = equal_ignoring_case(extension_of(path), ".obj")
                          ? mesh::read_obj(bytes, companions, diagnostics)
                          : mesh::read_gltf(bytes, companions, diagnostics);
    std::vector<std::string> textures;
    for (mesh::Material& material : mesh.materials) {
        if (!material.embedded.empty()) {
            textures.push_back(texture_of_embedded(material));
            if (std::ranges::count(map.images, textures.back(), &map::Image::texture) == 0)
                map.images.push_back({textures.back(), std::move(material.embedded)});
        } else {
            textures.push_back(material.image.empty() ? texture_of_name(stage, material.name)
                                                      : texture_of_image(material.image));
        }
    }
    warn_of_bare_faces(mesh, textures, diagnostics);

    const mesh::Placing placing{compile::Header{}.geometry_scale * options.number("mesh-scale"),
                                options.text("mesh-up") == "y", options.flag("two-sided")};
    world.brushes.push_back(mesh::brush_of(mesh, textures, placing));
    return map;
}

}  // namespace difbuild::stages
