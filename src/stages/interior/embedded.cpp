// The images that a glTF file holds become files beside the .dif, where the game looks first.
#include <fmt/core.h>

#include <map>

#include "base/text/paths.h"
#include "compile/link/link.h"
#include "engine/stage.h"
#include "formats/image/header.h"
#include "formats/map/map.h"

namespace difbuild::stages {

// Names each after the output. A stage of its own, so that parsing does not depend on where that is.
void interior_embedded(Stage& stage) {
    const std::string_view pattern = name_of(stage.output_path("images"));
    if (pattern.empty()) {
        throw Error(
            "a prefab holds its own images, which the game needs as files; set embedded-images, or export it "
            "with separate textures");
    }
    const std::string prefix(pattern.substr(0, pattern.rfind('*')));
    auto textures = stage.get<compile::TextureNames>("texture-names");
    std::vector<NamedFile> files;
    for (map::Image& image : stage.get<std::vector<map::Image>>("held-images")) {
        const auto name = std::ranges::find(textures.names, image.texture);
        if (name == textures.names.end()) continue;
        name->insert(0, prefix);
        const bool is_png = image::read_header(image.bytes).format == image::Format::png;
        files.push_back({*name + (is_png ? ".png" : ".jpg"), std::move(image.bytes)});
    }
    stage.give_value("texture-names", textures);
    stage.give_value("image-files", files);
}

// Several detail levels may hold the same image.
void interior_images(Stage& stage) {
    std::map<std::string, Bytes> by_name;
    for (const Scope* source : stage.sources()) {
        if (!source->has("image-files")) continue;
        for (NamedFile& file : source->get<std::vector<NamedFile>>("image-files"))
            by_name.try_emplace(file.name, std::move(file.bytes));
    }
    std::vector<NamedFile> files;
    files.reserve(by_name.size());
    for (auto& [name, bytes] : by_name) files.push_back({name, std::move(bytes)});
    stage.give_files("images", std::move(files));
}

}  // namespace difbuild::stages
