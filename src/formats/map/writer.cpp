#include <fmt/format.h>

#include <iterator>

#include "formats/map/cursor.h"
#include "formats/map/map.h"

namespace difbuild::map {
namespace {

// The format has no escape but that of a quote, so text is fit only if it reads back as itself.
std::string quoted(const std::string& text, bool is_value = false) {
    std::string result = "\"";
    for (const char c : text) result.append(c == '"' ? "\\" : "").push_back(c);
    result += '"';
    Cursor cursor(result);
    if ((is_value ? cursor.quoted_lines() : cursor.quoted()) != text)
        throw Error(fmt::format("{} cannot stand in a .map; remove its line breaks", describe(text)));
    return result;
}

void write_face(std::string& out, const Face& face) {
    if (face.in_repeats) {
        throw Error("a brush-primitive face cannot be written as Valve 220; convert the map in its editor",
                    {}, face.line);
    }
    // Adding zero turns -0 into 0.
    const auto numbers = [&](const Vec3& v) {
        fmt::format_to(std::back_inserter(out), "{} {} {}", v.x + 0.0, v.y + 0.0, v.z + 0.0);
    };
    for (const Vec3& point : face.points) {
        out += "( ";
        numbers(point);
        out += " ) ";
    }
    const std::string& name = face.texture;
    const bool plain =
        !name.empty() && name.find_first_of(" \t\r\n\"([") == std::string::npos && !name.starts_with("//");
    out += plain ? name : quoted(name);
    for (const Axis* axis : {&face.u, &face.v}) {
        out += " [ ";
        numbers(axis->direction);
        fmt::format_to(std::back_inserter(out), " {} ]", axis->shift + 0.0);
    }
    fmt::format_to(std::back_inserter(out), " 0 {} {}\n", face.u.scale, face.v.scale);
}

}  // namespace

std::string write(const Map& map) {
    std::string out;
    for (const Entity& entity : map.entities) {
        out += "{\n";
        for (const Property& property : entity.properties)
            out += quoted(property.key) + ' ' + quoted(property.value, true) + '\n';
        for (const Brush& brush : entity.brushes) {
            if (!brush.rings.empty())
                throw Error("a mesh cannot be written as a brush; place it as a prefab", {}, brush.line);
            out += "{\n";
            for (const Face& face : brush.faces) write_face(out, face);
            out += "}\n";
        }
        out += "}\n";
    }
    return out;
}

}  // namespace difbuild::map
