#include "compile/parse/faces.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text/paths.h"
#include "base/text/text.h"

namespace difbuild::compile {
namespace {

constexpr std::array<std::string_view, 10> image_extensions{".png", ".jpg", ".jpeg", ".tga", ".bmp",
                                                            ".gif", ".dds", ".tif",  ".pcx", ".wal"};
// What TrenchBroom, Radiant and DarkRadiant save for a face that has been given no texture.
constexpr std::array<std::string_view, 3> blank_names{"__tb_empty", "notex", "_default"};
constexpr std::array<std::string_view, 6> undrawn_names{"skip",  "caulk", "nodraw",
                                                        "slick", "bevel", "aaatrigger"};
constexpr std::array<std::string_view, 5> clip_names{"clip", "playerclip", "fullclip", "full_clip",
                                                     "weapclip"};
constexpr std::array<std::string_view, 10> hint_names{
    "hint",       "hintskip",  "subtlehint", "areaportal", "clusterportal",
    "antiportal", "lightgrid", "donotenter", "botclip",    "monsterclip"};

// Editors save axes to six digits, so one that is meant to stand square to its face misses by less than this.
constexpr double least_sine = 1e-5;
// In pixels for each map unit. With less, one pixel covers the whole world.
constexpr double least_density = 1e-7;

bool is_among(std::span<const std::string_view> names, std::string_view name) {
    return std::ranges::find(names, name) != names.end();
}

std::string_view without_folders(std::string_view name) {
    return name.substr(name.find_last_of("/\\") + 1);
}

// The ways in which a whole face can come to show one line or one point of its texture.
enum class Collapse : std::uint8_t { none, no_length, parallel, edge_on };

Collapse collapse_of(const map::Face& face) {
    const Vec3 u = face.u.direction / face.u.scale, v = face.v.direction / face.v.scale;
    if (std::min(length_squared(u), length_squared(v)) < least_density * least_density)
        return Collapse::no_length;
    const double least_area = least_sine * least_sine * length_squared(u) * length_squared(v);
    const Vec3 across = cross(u, v);
    if (length_squared(across) < least_area) return Collapse::parallel;
    const Vec3 normal = cross(face.points[0] - face.points[1], face.points[2] - face.points[1]);
    const double area = dot(across, normal);
    return area * area < least_area * length_squared(normal) ? Collapse::edge_on : Collapse::none;
}

std::string_view describe(Collapse collapse) {
    return collapse == Collapse::no_length  ? "a texture axis of this face has no length"
           : collapse == Collapse::parallel ? "the two texture axes of this face are parallel"
                                            : "the texture is projected onto this face edge on";
}

}  // namespace

bool FaceSettler::has_image(std::string_view name) const {
    return settings_.has_image && settings_.has_image(wad_key_, name);
}

// An image of just that name always wins, so a project's own clip.png or wall.png.png is drawn.
FaceSettler::Meaning FaceSettler::meaning_of(const map::Face& face) {
    std::string_view name = face.texture;
    const std::string extension = lower(extension_of(without_folders(name)));
    if (is_among(image_extensions, extension) && !has_image(name)) name.remove_suffix(extension.size());

    const std::string_view bare = without_folders(name);
    if (!bare.empty() && !needs_image(bare)) {
        if (bare == name || !settings_.keep_quirks || !has_image(name))
            return {std::string(bare), BrushUse::ordinary, !is_invisible(bare)};
        diagnostics_.warning(
            face.line,
            fmt::format("{} is drawn, as the original map2dif draws it; to treat it as {}, set "
                        "quirks to mend",
                        name, bare),
            "special in folder");
        return {std::string(name)};
    }

    std::string word = lower(bare);
    if (is_among(blank_names, word) && !has_image(name)) return {};
    // Source's are toolsclip, toolsnodraw and so on.
    if (word.starts_with("tools")) word.erase(0, 5);
    const BrushUse use = is_among(clip_names, word)   ? BrushUse::clip
                         : is_among(hint_names, word) ? BrushUse::hint
                                                      : BrushUse::ordinary;
    if ((use != BrushUse::ordinary || is_among(undrawn_names, word)) && !has_image(name))
        return {"NULL", use, false};
    return {std::string(name)};
}

void FaceSettler::settle(map::Entity& entity, std::uint32_t number, bool is_drawn) {
    auto known = meanings_.end();
    for (map::Brush& brush : entity.brushes) {
        const auto warn = [&](const map::Face& face, std::string_view problem, std::string_view outcome) {
            diagnostics_.warning(
                face.line,
                fmt::format("{}, {} (entity {}, brush {})", problem, outcome, number, brush.number), problem);
        };
        BrushUse use = BrushUse::ordinary;
        bool has_drawn_face = false;
        for (map::Face& face : brush.faces) {
            if (known == meanings_.end() || known->first != face.texture)
                known = meanings_.find(face.texture);
            if (known == meanings_.end()) known = meanings_.emplace(face.texture, meaning_of(face)).first;
            const Meaning& meaning = known->second;
            if (face.texture != meaning.name) face.texture = meaning.name;
            use = std::max(use, meaning.use);
            has_drawn_face = has_drawn_face || meaning.is_drawn;
            if (!is_drawn || !meaning.is_drawn) continue;

            // A mesh may well give a whole face one texel, and its reader tells of faces without a texture.
            if (!brush.rings.empty()) continue;

            if (face.texture.empty()) warn(face, "this face has no texture", "and gets WHITE; give it one");
            const Collapse collapse = collapse_of(face);
            if (collapse == Collapse::edge_on && settings_.keep_quirks) {
                warn(face, describe(collapse),
                     "so it shows streaks; reset its alignment, or set quirks to mend");
            } else if (collapse != Collapse::none) {
                warn(face, describe(collapse),
                     "so it gets the default projection; reset its alignment in the editor");
                map::set_default_axes(face);
            } else if (face.had_zero_scale) {
                warn(face, "a texture scale of this face is 0", "and is taken as 1; set it in the editor");
            }
        }
        if (use != BrushUse::ordinary && !has_drawn_face) uses_.emplace(&brush, use);
    }
}

BrushUse FaceSettler::use_of(const map::Brush& brush) const {
    const auto found = uses_.find(&brush);
    return found != uses_.end() ? found->second : BrushUse::ordinary;
}

}  // namespace difbuild::compile
