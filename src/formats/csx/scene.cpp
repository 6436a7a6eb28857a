#include "formats/csx/scene.h"

#include <fmt/core.h>

#include "base/text/text.h"
#include "formats/csx/csx.h"
#include "formats/csx/xml.h"
#include "formats/map/foreign.h"
#include "geometry/tolerance.h"

namespace difbuild::csx {
namespace {

constexpr double largest_number = 1e9;
constexpr double largest_coordinate = geometry::tolerance::world_extent / map_units;

// Constructor works in single precision and writes six digits. Where those are a rounded point of the grid,
// such as 2.67188, this is that point again, so that brushes which met in the editor still do.
double on_grid(double value) {
    constexpr double steps = 64, noise = 1e-6;
    const double nearest = std::round(value * steps) / steps;
    double half_digit = 5e-7;
    for (double power = 1; power <= std::abs(value) && power < 1e3; power *= 10) half_digit *= 10;
    return std::abs(nearest - value) <= half_digit * 1.001 + noise ? nearest : value;
}

// The same for the sines and cosines of a quarter turn.
double on_axis(double value) {
    constexpr double noise = 1e-6;
    return std::abs(value - std::round(value)) < noise ? std::round(value) + 0.0 : value;
}

Vec3 each(const Vec3& vector, double (*function)(double)) {
    return {function(vector.x), function(vector.y), function(vector.z)};
}

// Windows prints these as 1.#QNAN, -1.#IND and 1.#INF.
bool holds_nan(std::string_view text) {
    const std::string folded = lower(text);
    return std::ranges::any_of(std::array{".#", "nan", "inf"},
                               [&](const char* sign) { return folded.find(sign) != std::string::npos; });
}

class Reader {
public:
    explicit Reader(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

    void open(const Element& element) {
        const auto is = [&](std::string_view parent, std::string_view name) {
            return element.name == name && element.parent == parent;
        };
        if (element.parent.empty()) return read_root(element);
        if (is("SceneShapes", "SceneShape")) return read_shape(element);
        if (is("DetailLevels", "DetailLevel")) return read_level(element);
        if (levels.empty()) return;
        Level& level = levels.back();
        if (is("DetailLevel", "InteriorMap")) return read_settings(element, level);
        if (is("Entities", "Entity")) return read_entity(element, level);
        if (is("Entity", "Properties") && !level.entities.empty())
            return read_properties(element, level.entities.back());
        if (is("Brushes", "Brush")) return read_brush(element);
        if (!brush_) return;
        if (is("Vertices", "Vertex")) return read_vertex(element);
        if (is("Brush", "Face")) return read_face(element);
        if (is("Face", "Indices") && !brush_->faces.empty()) read_indices(element);
    }

    void close(std::string_view name) {
        if (name != "Brush" || !brush_) return;
        for (const Face& face : brush_->faces) {
            const auto is_missing = [&](std::uint32_t corner) { return corner >= brush_->vertices.size(); };
            if (std::ranges::none_of(face.corners, is_missing)) continue;
            refuse(
                face.line, "indices",
                fmt::format("this face names a vertex that its brush, which has {}, lacks; rebuild the brush",
                            brush_->vertices.size()));
        }
        if (sound_) levels.back().brushes.push_back(std::move(*brush_));
        brush_.reset();
    }

    std::vector<Level> levels;

private:
    static void admit(const Element& element, std::size_t count, std::size_t limit, std::string_view what,
                      std::string_view remedy = "split it into several interiors") {
        if (count <= limit) return;
        throw Error(fmt::format("the scene is over the limit of {} {}; {}", limit, what, remedy), {},
                    element.line);
    }

    void refuse(int line, std::string_view kind, const std::string& message) {
        diagnostics_.error(line, message, kind);
        sound_ = false;
    }

    // A mistake is reported, and gives zeros.
    std::vector<double> numbers(const Element& element, std::string_view key, std::size_t count,
                                double bound = largest_number) {
        const std::vector<std::string_view> words = split(element[key], " ");
        std::vector<double> values;
        for (const std::string_view word : words) {
            const std::optional<double> value = parse_number(word);
            if (value && std::abs(*value) <= bound) values.push_back(*value);
        }
        if (values.size() == count && words.size() == count) return values;
        const std::string remedy =
            std::ranges::any_of(words, map::has_decimal_comma)
                ? "write decimal points, not commas"
                : fmt::format("write {} between -{:.0f} and {:.0f}", counted(count, "number"), bound, bound);
        refuse(element.line, key,
               fmt::format("{} of this {} is \"{:.80}\"; {}", key, element.name, element[key], remedy));
        return std::vector<double>(count);
    }

    double number(const Element& element, std::string_view key, double otherwise) {
        return element[key].empty() ? otherwise : numbers(element, key, 1)[0];
    }

    int integer(const Element& element, std::string_view key) {
        return static_cast<int>(number(element, key, 0));
    }

    Vec3 position(const Element& element, std::string_view key) {
        const std::vector<double> n = numbers(element, key, 3, largest_coordinate);
        return each({n[0], n[1], n[2]}, on_grid);
    }

    void read_root(const Element& element) {
        if (element.name != "ConstructorScene") {
            throw Error(fmt::format("this is not a Constructor scene: it begins with <{:.40}>; name a file "
                                    "that Constructor saved",
                                    element.name),
                        {}, element.line);
        }
        if (trim(element["version"]) == "4") return;
        diagnostics_.warning(
            element.line,
            fmt::format("the scene's version is \"{:.20}\", and it is read as version 4; if the "
                        "result is wrong, save it again from Constructor",
                        element["version"]));
    }

    // Type 0 is a figure that gives the designer a sense of scale, and type 1 marks a point entity.
    void read_shape(const Element& element) {
        const int type = integer(element, "type");
        if (type == 0 || type == 1) return;
        diagnostics_.warning(
            element.line,
            fmt::format("the static mesh \"{:.200}\" is left out; place it in the mission", element["file"]),
            "static mesh");
    }

    void read_level(const Element& element) {
        admit(element, levels.size() + 1, max_levels, "detail levels", "remove some");
        levels.push_back({.min_pixels = number(element, "minPixelSize", 0), .line = element.line});
    }

    double scale(const Element& element, std::string_view key) {
        constexpr double least = 1e-3;
        sound_ = true;
        const double value = number(element, key, map_units);
        if (value >= least) return value;
        if (sound_)
            refuse(element.line, key,
                   fmt::format("{} is {}; write a number above 0, such as 32", key, value));
        return map_units;
    }

    void read_settings(const Element& element, Level& level) {
        level.line = element.line;
        level.brush_scale = scale(element, "brushScale");
        if (!element["lightScale"].empty()) level.light_scale = scale(element, "lightScale");
        level.ambient = element["ambientColor"];
        level.alarm_ambient = element["ambientColorEmerg"];
    }

    void read_entity(const Element& element, Level& level) {
        admit(element, ++entities_, map::max_entities, "entities");
        Entity entity{integer(element, "id"),
                      std::string(element["classname"].substr(0, map::max_property_size))};
        entity.line = element.line;
        if (!element["origin"].empty() && element["isPointEntity"] != "0")
            entity.origin = position(element, "origin");
        level.entities.push_back(std::move(entity));
    }

    void read_properties(const Element& element, Entity& entity) {
        for (const auto& [key, value] : element.attributes) {
            admit(element, ++properties_, map::max_properties, "properties");
            admit(element, entity.properties.size() + 1, map::max_properties_per_entity,
                  "properties in one entity", "remove some");
            admit(element, std::max(key.size(), value.size()), map::max_property_size,
                  "characters in a property", "shorten it");
            entity.properties.push_back({key, value, element.line});
        }
    }

    void read_brush(const Element& element) {
        admit(element, ++brushes_, map::max_brushes, "brushes");
        sound_ = true;
        corners_ = 0;
        brush_ = Brush{integer(element, "id"), integer(element, "owner"), integer(element, "type")};
        brush_->line = element.line;
        const std::vector<double> m = numbers(element, "transform", 16, largest_coordinate);
        for (std::size_t row = 0; row < 3; ++row)
            brush_->transform.rows[row] = each({m[4 * row], m[4 * row + 1], m[4 * row + 2]}, on_axis);
        brush_->transform.offset = each({m[3], m[7], m[11]}, on_grid);
    }

    void read_vertex(const Element& element) {
        admit(element, brush_->vertices.size() + 1, max_corners_per_brush, "vertices in one brush",
              "split the brush");
        brush_->vertices.push_back(position(element, "pos"));
    }

    void read_face(const Element& element) {
        admit(element, ++faces_, map::max_faces, "faces");
        admit(element, brush_->faces.size() + 1, map::max_faces_per_brush, "faces in one brush",
              "split the brush");
        admit(element, element["material"].size(), map::max_texture_name, "characters in a material's name",
              "shorten it");
        Face face{.material = std::string(trim(element["material"])), .line = element.line};
        if (!element["plane"].empty() && !holds_nan(element["plane"])) {
            const std::vector<double> n = numbers(element, "plane", 4);
            const Vec3 normal = each({n[0], n[1], n[2]}, on_axis);
            if (length(normal) > 0) face.plane = Plane{normalized(normal), n[3] / length(normal)};
        }
        if (!holds_nan(element["texgens"])) {
            const std::vector<double> n = numbers(element, "texgens", 11);
            face.texgens = Texgens{{{n[0], n[1], n[2]}, n[3], n[9]}, {{n[4], n[5], n[6]}, n[7], n[10]}, n[8]};
        }
        if (!element["texDiv"].empty()) {
            const std::vector<double> n = numbers(element, "texDiv", 2);
            face.width = n[0];
            face.height = n[1];
        }
        brush_->faces.push_back(std::move(face));
    }

    void read_indices(const Element& element) {
        for (const std::string_view word : split(element["indices"], " ")) {
            admit(element, ++corners_, max_corners_per_brush, "corners in one brush", "split the brush");
            const std::optional<std::int64_t> index = parse_integer(word);
            if (!index || *index < 0 || *index > INT32_MAX) {
                return refuse(element.line, "indices",
                              fmt::format("{} is no index of a vertex; write whole numbers from 0",
                                          map::describe(word)));
            }
            brush_->faces.back().corners.push_back(static_cast<std::uint32_t>(*index));
        }
    }

    Diagnostics& diagnostics_;
    std::optional<Brush> brush_;  // The one that is being read.
    bool sound_ = true;           // Whether that has no mistake so far.
    std::size_t corners_ = 0;
    std::size_t entities_ = 0;
    std::size_t brushes_ = 0;
    std::size_t faces_ = 0;
    std::size_t properties_ = 0;
};

}  // namespace

std::vector<Level> read_scene(std::string_view text, Diagnostics& diagnostics) {
    if (map::is_lfs_pointer(text))
        throw Error("this file only stands for a scene that Git LFS has not fetched; run git lfs pull", {},
                    1);
    if (text.ends_with('\x1A')) text.remove_suffix(1);
    if (text.find('\0') != std::string_view::npos)
        throw Error("this is not a Constructor scene: it holds NUL bytes; save it as UTF-8 or ASCII", {}, 1);
    text = without_bom(text);
    Reader reader(diagnostics);
    each_element(
        text, [&](const Element& element) { reader.open(element); },
        [&](std::string_view name) { reader.close(name); });
    if (reader.levels.empty())
        throw Error("this scene has no detail level; save it again from Constructor", {}, 1);
    return std::move(reader.levels);
}

}  // namespace difbuild::csx
