#include "formats/mesh/obj.h"

#include <fmt/core.h>

#include <set>

#include "base/data/table.h"
#include "base/text/lines.h"
#include "formats/mesh/mtl.h"
#include "geometry/triangulate.h"

namespace difbuild::mesh {
namespace {

// Statements that are valid and mean nothing to an interior.
constexpr std::array<std::string_view, 25> idle_statements{
    "s",     "l",        "p",        "vp",     "vc",     "mg",    "lod",  "cstype", "deg",
    "bmat",  "step",     "parm",     "trim",   "hole",   "scrv",  "sp",   "end",    "con",
    "bevel", "c_interp", "d_interp", "usemap", "maplib", "ctech", "stech"};
// Each name costs a search for its image.
constexpr std::size_t most_group_names = 256;

std::string_view take_word(std::string_view& text) {
    const auto is_blank = [](char c) { return c == ' ' || c == '\t'; };
    const auto first = std::find_if_not(text.begin(), text.end(), is_blank);
    const auto last = std::find_if(first, text.end(), is_blank);
    text = {last, text.end()};
    return {first, last};
}

class Reader {
public:
    Reader(const Companions& companions, Diagnostics& diagnostics)
        : companions_(companions), diagnostics_(diagnostics) {}

    Mesh read(std::string_view text) {
        if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
            throw Error("this mesh is in UTF-16; save it as UTF-8, or export it again", {}, 1);
        std::string continued;
        for_each_line(text, [&](int number, std::string_view line) {
            if (continued.empty()) line_ = number;
            if (line.ends_with('\\') && !line.starts_with('#')) {
                continued.append(line.substr(0, line.size() - 1)) += ' ';
                return;
            }
            read_statement(continued.empty() ? line : continued.append(line));
            continued.clear();
        });
        if (!continued.empty()) read_statement(continued);
        if (faces_.empty()) {
            throw Error(
                "this file has no faces; export it again as a Wavefront OBJ, with the objects selected", {},
                1);
        }
        return assemble();
    }

private:
    // Indexes count from 1 here too, so 0 means none.
    struct Corner {
        std::uint32_t position = 0;
        std::uint32_t uv = 0;
        std::uint32_t normal = 0;
    };
    struct Face {
        Slice corners;
        std::uint32_t material = 0;
        int line = 0;
    };

    [[noreturn]] void fail(const std::string& message) const { throw Error(message, {}, line_); }

    void read_statement(std::string_view rest) {
        const std::string_view word = take_word(rest);
        if (word.empty() || word.starts_with('#')) return;
        const std::string_view numbers = rest.substr(0, rest.find('#'));
        if (word == "v") return read_position(numbers);
        if (word == "vt") return read_uv(numbers);
        if (word == "vn") return read_normal(numbers);
        if (word == "f" || word == "fo") return read_face(numbers);
        if (word == "mtllib") return read_libraries(trim(rest));
        if (word == "usemtl") {
            material_name_ = trim(rest);
            material_.reset();
        } else if (word == "g" || word == "o") {
            group_name_ = mesh_.materials.size() < most_group_names ? trim(rest) : "";
            material_.reset();
        } else if (word == "curv" || word == "curv2" || word == "surf") {
            diagnostics_.warning(line_, "curves and NURBS surfaces are left out; convert them to a mesh");
        } else if (std::ranges::find(idle_statements, word) == idle_statements.end()) {
            diagnostics_.warning(
                line_, fmt::format("{} is no OBJ statement, so this line is skipped", map::describe(word)),
                "unknown statement");
        }
    }

    // Exporters that heed the system's language write decimal commas, which can mean nothing else here.
    static std::optional<double> number_in(std::string_view word) {
        const std::optional<double> number = parse_number(word);
        if (number || !map::has_decimal_comma(word)) return number;
        return parse_number(std::string(word).replace(word.find(','), 1, "."));
    }

    double number_from(std::string_view word) const {
        const std::optional<double> number = number_in(word);
        if (!number)
            fail(fmt::format("expected a number, not {}; mend the line, or export again",
                             map::describe(word)));
        return *number;
    }

    void check_room(std::size_t count) const {
        if (count < max_vertices) return;
        fail(fmt::format("this mesh is over the limit of {} vertices; decimate it, or export it in parts",
                         max_vertices));
    }

    void read_position(std::string_view rest) {
        check_room(positions_.size());
        Vec3& position = positions_.emplace_back();
        for (int axis = 0; axis < 3; ++axis) position[axis] = number_from(take_word(rest));
    }

    void read_uv(std::string_view rest) {
        check_room(uvs_.size());
        const double u = number_from(take_word(rest));
        const std::string_view v = take_word(rest);
        uvs_.push_back({u, v.empty() ? 0 : number_from(v)});
    }

    // Exporters write "nan" for the normal of a sliver. A corner without a usable one is shaded flat.
    void read_normal(std::string_view rest) {
        if (normals_.size() == max_vertices) return;
        Vec3& normal = normals_.emplace_back();
        for (int axis = 0; axis < 3; ++axis) normal[axis] = number_in(take_word(rest)).value_or(NAN);
    }

    std::uint32_t normal_from(std::string_view word) const {
        const std::int64_t written = parse_integer(word).value_or(0);
        const std::int64_t index = written + (written < 0 ? std::ssize(normals_) + 1 : 0);
        return index > 0 && index <= std::int64_t{max_vertices} ? static_cast<std::uint32_t>(index) : 0;
    }

    // A negative index counts back from the last so far.
    std::uint32_t index_from(std::string_view word, std::size_t so_far) const {
        const std::optional<std::int64_t> written = parse_integer(word);
        const std::int64_t index =
            written.value_or(0) + (written.value_or(0) < 0 ? std::int64_t(so_far) + 1 : 0);
        if (index < 1 || index > std::int64_t{max_vertices}) {
            fail(
                fmt::format("expected the number of a vertex, from 1, not {}; mend the line, or export again",
                            map::describe(word)));
        }
        return static_cast<std::uint32_t>(index);
    }

    void read_face(std::string_view rest) {
        const auto first = static_cast<std::uint32_t>(corners_.size());
        std::uint32_t count = 0;
        for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
            if (++count > max_face_corners) {
                fail(fmt::format("this face is over the limit of {} corners; triangulate the mesh",
                                 max_face_corners));
            }
            const std::string_view position = word.substr(0, word.find('/'));
            const std::string_view others = word.substr(std::min(word.size(), position.size() + 1));
            const std::string_view uv = others.substr(0, others.find('/'));
            corners_.push_back({index_from(position, positions_.size()),
                                uv.empty() || uv == "0" ? 0 : index_from(uv, uvs_.size()),
                                normal_from(others.substr(std::min(others.size(), uv.size() + 1)))});
        }
        if (count < 3)
            fail("this face has fewer than three corners; if the file is cut off, export it again");
        triangle_count_ += count - 2;
        if (triangle_count_ > max_triangles) throw too_many_triangles(line_);
        faces_.push_back({{first, count}, material(), line_});
    }

    std::uint32_t material() {
        if (material_) return *material_;
        const std::string& name = material_name_.empty() ? group_name_ : material_name_;
        if (name.size() > map::max_texture_name)
            fail(fmt::format("this face's material has a name of over {} characters; rename it",
                             map::max_texture_name));
        const auto [entry, is_new] = material_numbers_.try_emplace(name, mesh_.materials.size());
        if (is_new && mesh_.materials.size() == max_materials)
            fail(fmt::format("this mesh is over the limit of {} materials; use fewer", max_materials));
        if (is_new) mesh_.materials.push_back({name});
        return material_.emplace(entry->second);
    }

    // Blanks part the names by the standard, but most exporters write one name with the blanks that it has.
    void read_libraries(std::string_view rest) {
        if (rest.size() > 2 && rest.front() == '"' && rest.back() == '"')
            rest = rest.substr(1, rest.size() - 2);
        std::string name;
        for (std::string_view left = rest; !left.empty();) {
            take_word(left);
            name = trim(rest.substr(0, rest.size() - left.size()));
            if (!left.empty() && !lower(name).ends_with(".mtl") && name.size() <= map::max_texture_name)
                continue;
            read_library(name);
            rest = left;
        }
    }

    void read_library(const std::string& name) {
        if (!libraries_.insert(name).second) return;
        if (libraries_.size() > max_libraries)
            fail(fmt::format("this mesh is over the limit of {} .mtl files; join them", max_libraries));
        if (const std::optional<ByteView> text = companions_("materials", name))
            return maps_.merge(read_mtl(*text));
        diagnostics_.warning(
            line_, fmt::format("{} was not found, so each material is taken for the name of its texture; put "
                               "the file beside the mesh",
                               map::describe(name)));
    }

    Mesh assemble() {
        std::vector<DiffuseMap> maps;
        for (Material& material : mesh_.materials) {
            const auto found = maps_.find(material.name);
            material.image = maps.emplace_back(found != maps_.end() ? found->second : DiffuseMap{}).image;
        }
        mesh_.triangles.reserve(triangle_count_);
        for (const Face& face : faces_) add_face(face, maps[face.material]);
        return std::move(mesh_);
    }

    void add_face(const Face& face, const DiffuseMap& map) {
        line_ = face.line;
        const std::span<const Corner> corners = face.corners.of(corners_);
        geometry::Winding ring;
        bool has_uvs = !uvs_.empty();
        for (const Corner corner : corners) {
            const bool lacks_position = corner.position > positions_.size();
            if (lacks_position || (!uvs_.empty() && corner.uv > uvs_.size())) {
                fail(fmt::format("this face uses {} {}, but the file has only {}; export it again",
                                 lacks_position ? "vertex" : "texture coordinate",
                                 lacks_position ? corner.position : corner.uv,
                                 lacks_position ? positions_.size() : uvs_.size()));
            }
            ring.push_back(positions_[corner.position - 1]);
            has_uvs = has_uvs && corner.uv != 0;
        }
        const auto uv_at = [&](std::uint32_t i) {
            const Uv& uv = uvs_[corners[i].uv - 1];
            return Uv{uv.u * map.scale.u + map.offset.u, -(uv.v * map.scale.v + map.offset.v)};
        };
        const auto normal_at = [&](std::uint32_t i) {
            const std::uint32_t number = corners[i].normal;
            return number > 0 && number <= normals_.size() ? normals_[number - 1] : Vec3{};
        };
        for (const auto& [a, b, c] : geometry::triangulate(ring)) {
            Triangle triangle{{ring[a], ring[b], ring[c]}, {}, face.material, face.line};
            if (has_uvs) triangle.uvs = {uv_at(a), uv_at(b), uv_at(c)};
            mesh_.add(triangle, {normal_at(a), normal_at(b), normal_at(c)});
        }
    }

    const Companions& companions_;
    Diagnostics& diagnostics_;
    int line_ = 0;
    Mesh mesh_;
    std::vector<Vec3> positions_;
    std::vector<Uv> uvs_;
    std::vector<Vec3> normals_;
    std::vector<Corner> corners_;
    std::vector<Face> faces_;
    std::size_t triangle_count_ = 0;
    std::string material_name_;
    std::string group_name_;
    std::optional<std::uint32_t> material_;  // The number for those names, once a face has needed it.
    std::map<std::string, std::uint32_t> material_numbers_;
    std::set<std::string> libraries_;
    std::map<std::string, DiffuseMap> maps_;
};

}  // namespace

Mesh read_obj(std::string_view text, const Companions& companions, Diagnostics& diagnostics) {
    return Reader(companions, diagnostics).read(text);
}

}  // namespace difbuild::mesh
