#include "assets/detail_map/script.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <vector>

#include "base/diagnostics/diagnostic.h"
#include "base/text/text.h"

namespace difbuild::detail_map {
namespace {

constexpr std::size_t longest_texture_name = 15;

constexpr std::string_view material_text = R"(
material {name}
{{
{event}    skin1=b_detail{bitmap};
    effect="
        texture entSkin1;
        texture entSkin2;
        texture mtlSkin1;

        technique detail_mapping
        {{
            pass p0
            {{
                Texture[0] = <entSkin2>;
                Texture[1] = <entSkin1>;
                Texture[2] = <mtlSkin1>;

                ColorArg1[0] = Texture;
                ColorArg2[0] = Diffuse;
                ColorOp[0] = Add;
                ResultArg[0] = temp;

                ColorArg1[1] = Texture;
                ColorOp[1] = SelectArg1;

                ColorArg1[2] = Texture;
                ColorArg2[2] = Current;
                ColorOp[2] = AddSigned;
                TexcoordIndex[2] = 1;
                TextureTransformFlags[2] = count2;
                TextureTransform[2] = {{{u},0.0,0.0,0.0, 0.0,{v},0.0,0.0, 0.0,0.0,0.0,0.0, 0.0,0.0,0.0,0.0}};
                magfilter[2] = linear;
                minfilter[2] = linear;
                mipfilter[2] = linear;

                ColorArg1[3] = temp;
                ColorArg2[3] = Current;
                ColorOp[3] = Modulate2x;
                magfilter[3] = linear;
                minfilter[3] = linear;
                mipfilter[3] = linear;
            }}
        }}
    ";
}}
)";

bool holds_only(std::string_view text, std::string_view punctuation) {
    const std::string allowed = "abcdefghijklmnopqrstuvwxyz0123456789" + std::string(punctuation);
    return !text.empty() && lower(text).find_first_not_of(allowed) == std::string::npos;
}

void check(const Material& material) {
    const std::string& name = material.name;
    if (!holds_only(name, "_") || (name[0] >= '0' && name[0] <= '9') || name.size() > longest_texture_name) {
        throw Error(
            fmt::format("'{}' cannot name a GameStudio material, which takes up to {} letters, digits and _, "
                        "and no digit "
                        "first; rename the texture, or give its name in the level as `material`",
                        name, longest_texture_name));
    }
    if (!holds_only(material.detail_file, "_.-")) {
        throw Error(
            fmt::format("a GameStudio script cannot name the file '{}'; use only letters, digits, _ . and -",
                        material.detail_file));
    }
}

bool needs_mip_levels(const Material& material) {
    return !lower(material.detail_file).ends_with(".dds");
}

std::string decimal(double value) {
    const std::string text = fmt::format("{}", value);
    return text.find('.') == std::string::npos ? text + ".0" : text;
}

}  // namespace

std::string material_script(std::span<const Material> materials) {
    std::string script = "var d3d_automaterial=1;\n\n";
    std::string definitions;
    std::vector<std::string> bitmaps;
    std::set<std::string> names;
    for (const Material& material : materials) {
        check(material);
        if (!names.insert(lower(material.name)).second) {
            throw Error(fmt::format("two materials are called '{}'; keep one", material.name));
        }
        const std::size_t bitmap =
            std::find(bitmaps.begin(), bitmaps.end(), lower(material.detail_file)) - bitmaps.begin();
        if (bitmap == bitmaps.size()) {
            bitmaps.push_back(lower(material.detail_file));
            script += fmt::format("bmap b_detail{}=<{}>;\n", bitmap + 1, material.detail_file);
        }
        definitions += fmt::format(
            material_text, fmt::arg("name", material.name), fmt::arg("bitmap", bitmap + 1),
            fmt::arg("event", needs_mip_levels(material) ? "    event=init_detail_mapping;\n" : ""),
            fmt::arg("u", decimal(material.scale[0])), fmt::arg("v", decimal(material.scale[1])));
    }
    if (std::any_of(materials.begin(), materials.end(), needs_mip_levels)) {
        script += "\nfunction init_detail_mapping { bmap_to_mipmap(mtl.skin1); }\n";
    }
    return script + definitions;
}

}  // namespace difbuild::detail_map
