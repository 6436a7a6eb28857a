#include "formats/materials/materials.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/data/hash.h"
#include "base/diagnostics/diagnostic.h"
#include "base/text/json.h"
#include "base/text/paths.h"
#include "base/text/text.h"

namespace difbuild::materials {
namespace {

bool is_json(std::string_view path) {
    return lower(path).ends_with(".mat.json");
}

bool is_word_character(char c) {
    return c == '_' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

// A key names an image if it ends as baseTex and Torque 3D's normalMap do. A cubemap names an object.
void set_field(Material& material, const std::string& key, const std::string& value) {
    if (key == "mapto") {
        material.map_to = value;
    } else if ((key == "basetex" || key == "diffusemap") && material.base_texture.empty()) {
        material.base_texture = value;
    } else if (!value.empty() && key != "cubemap" && (key.ends_with("tex") || key.ends_with("map"))) {
        material.other_images.push_back(value);
    }
}

std::vector<Material> read_json(std::string_view text) {
    if (json_excess(text) != JsonExcess::none)
        throw Error(fmt::format("the file is over the limit of {} values, nested {} deep; split it",
                                max_json_values, max_json_depth));
    const auto document = nlohmann::json::parse(text, nullptr, false, true);
    if (!document.is_object() || !document.contains("materials") || !document["materials"].is_object())
        throw Error(R"(this is not JSON of the form {"materials": {...}}; correct it)");
    std::vector<Material> materials;
    for (const nlohmann::json& fields : document["materials"]) {
        Material& material = materials.emplace_back();
        for (const auto& [key, values] : fields.items()) {
            // A lone value counts as a list of one.
            for (const nlohmann::json& value : values) {
                if (value.is_string()) set_field(material, lower(key), value.get<std::string>());
            }
        }
    }
    return materials;
}

// Words in lower case, strings with their opening quote and without escapes, and any other character alone.
class Tokens {
public:
    explicit Tokens(std::string_view text) : rest_(text) {}

    // Empty at the end.
    std::string next() {
        skip_blanks();
        if (rest_.empty()) return {};
        if (rest_[0] == '"') return string();
        const auto size =
            std::max<std::ptrdiff_t>(1, std::ranges::find_if_not(rest_, is_word_character) - rest_.begin());
        return lower(take(static_cast<std::size_t>(size)));
    }

private:
    std::string_view take(std::size_t size) {
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    void skip_blanks() {
        for (;;) {
            take(rest_.find_first_not_of(" \t\r\n"));
            if (rest_.starts_with("//")) {
                take(rest_.find_first_of("\r\n"));
            } else if (rest_.starts_with("/*")) {
                take(rest_.find("*/", 2));
                take(2);
            } else {
                return;
            }
        }
    }

    std::string string() {
        std::string token(take(1));
        for (std::string_view c = take(1); !c.empty() && c != "\"" && c != "\n"; c = take(1))
            token += c == "\\" ? take(1) : c;
        return token;
    }

    std::string_view rest_;
};

// Only fields whose whole value is one string count.
void read_fields(Tokens& tokens, Material& material) {
    std::vector<std::string> field;
    for (std::string token = tokens.next(); !token.empty() && token != "}"; token = tokens.next()) {
        if (token != ";" && token != "{") {
            field.push_back(std::move(token));
            continue;
        }
        if (field.size() >= 3 && field[field.size() - 2] == "=" && field.back().starts_with('"'))
            set_field(material, field[0], field.back().substr(1));
        field.clear();
    }
}

std::vector<Material> read_script(std::string_view text) {
    std::vector<Material> materials;
    Tokens tokens(text);
    for (std::string before, token = tokens.next(); !token.empty();
         before = std::exchange(token, tokens.next())) {
        if ((before == "new" || before == "singleton" || before == "datablock") &&
            (token == "material" || token == "custommaterial"))
            read_fields(tokens, materials.emplace_back());
    }
    return materials;
}

// The engines keep it in a buffer of 128. The hash tells apart what the cut and the underscores do not.
std::string object_name(std::string_view owner, std::string_view texture) {
    const std::string whole = fmt::format("{}/{}", owner, texture);
    std::string name = whole.substr(0, 64);
    std::ranges::replace_if(name, std::not_fn(is_word_character), '_');
    return fmt::format("Material_{}_{:.8}", name, to_hex(hash_of(whole)));
}

std::string script_string(std::string_view text) {
    std::string quoted = "\"";
    for (const char c : text) {
        const auto code = static_cast<unsigned char>(c);
        quoted +=
            code < ' ' ? fmt::format("\\x{:02x}", code) : std::string(c == '"' || c == '\\' ? "\\" : "") + c;
    }
    return quoted + '"';
}

}  // namespace

bool is_materials_file(std::string_view path) {
    return is_json(path) || equal_ignoring_case(name_of(path), "materials.cs");
}

std::vector<Material> read(std::string_view path, std::string_view text) {
    if (text.size() > max_file_size)
        throw Error(fmt::format("the file is over the limit of {} MiB; split it", max_file_size >> 20));
    std::vector<Material> materials = is_json(path) ? read_json(text) : read_script(without_bom(text));
    for (Material& material : materials) {
        if (material.map_to.empty()) material.map_to = name_of(material.base_texture);
    }
    std::erase_if(materials, [](const Material& material) { return material.map_to.empty(); });
    return materials;
}

Bytes write(std::string_view path, std::string_view owner, std::span<const Material> materials) {
    if (is_json(path)) {
        Json named = Json::object();
        for (const Material& it : materials)
            named[object_name(owner, it.map_to)] = {{"mapTo", it.map_to},
                                                    {"baseTex", Json::array({it.base_texture})}};
        return json_text({{"materials", named}}, 4) + "\n";
    }
    Bytes script = "// Written by difbuild. The game draws a texture only through a material.\n";
    for (const Material& it : materials) {
        script += fmt::format("\nnew Material({})\n{{\n   mapTo = {};\n   baseTex[0] = {};\n}};\n",
                              object_name(owner, it.map_to), script_string(it.map_to),
                              script_string(it.base_texture));
    }
    return script;
}

}  // namespace difbuild::materials
