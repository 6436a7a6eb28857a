#include <fmt/core.h>

#include <algorithm>

#include "formats/map/face_reader.h"
#include "formats/map/foreign.h"
#include "formats/map/plain_brushes.h"

namespace difbuild::map {
namespace {

class Reader {
public:
    Reader(std::string_view text, Diagnostics& diagnostics, Recall<PlainFaces>* known)
        : cursor_(text), diagnostics_(diagnostics), plain_(read_plain_brushes(text, known)) {}

    Map read() {
        while (more()) {
            if (cursor_.accept('{')) {
                if (admit(map_.entities.size() + 1, max_entities, "entities"))
                    read_entity(map_.entities.emplace_back());
            } else {
                refuse_line("expected '{' to open an entity", "check that the braces above are paired");
            }
        }
        if (patches_ > 0) {
            diagnostics_.warning(
                first_patch_line_,
                fmt::format(
                    "{} left out, because an interior holds brushes only; rebuild curves from brushes",
                    counted(patches_, "patch", "patches")));
        }
        return over_limit_ ? Map{} : std::move(map_);
    }

private:
    bool more() { return !stopped_ && cursor_.peek_ahead() != '\n'; }

    bool admit(std::size_t count, std::size_t limit, std::string_view what,
               std::string_view remedy = "split it into several interiors") {
        if (count <= limit) return true;
        diagnostics_.error(cursor_.line(),
                           fmt::format("the map is over the limit of {} {}; {}", limit, what, remedy));
        stopped_ = over_limit_ = true;
        return false;
    }

    // False at the closing brace of a block that opened on `line`, or if there is none.
    bool more_inside(int line, std::string_view what) {
        if (more()) return !cursor_.accept('}');
        if (!stopped_) {
            diagnostics_.error(line, fmt::format("the file ends inside the {} that starts here; add the "
                                                 "missing '}}', or save the map again",
                                                 what));
        }
        stopped_ = true;
        return false;
    }

    void refuse_line(std::string_view expectation, std::string_view remedy, std::string_view where = {}) {
        diagnostics_.error(
            cursor_.line(),
            fmt::format("{}, found {}; {}{}", expectation, describe(cursor_.word()), remedy, where),
            expectation);
        cursor_.skip_line();
    }

    std::string where(const Brush& brush) const {
        return fmt::format(" (entity {}, brush {})", map_.entities.size() - 1, brush.number);
    }

    void read_entity(Entity& entity) {
        entity.line = cursor_.line();
        int number = 0;
        while (more_inside(entity.line, "entity")) {
            if (cursor_.peek() == '"') {
                read_property(entity);
            } else if (cursor_.accept('{')) {
                read_brush(entity, number++);
            } else {
                refuse_line("expected a quoted key, a brush or '}'",
                            "check the quotes here and the braces above");
            }
        }
    }

    void read_property(Entity& entity) {
        const Cursor start = cursor_;
        auto key = cursor_.quoted();
        auto value = key ? cursor_.quoted_lines() : std::nullopt;
        if (!value) {
            diagnostics_.error(
                start.line(),
                fmt::format("a key and its value must each be in straight quotes, and start on "
                            "one line; correct {}",
                            describe(start.rest_of_line())),
                "quotes");
            cursor_.skip_line();
        } else if (std::max(key->size(), value->size()) > max_property_size) {
            diagnostics_.error(start.line(),
                               fmt::format("this property is over the limit of {} characters; shorten it",
                                           max_property_size));
        } else if (admit(++properties_, max_properties, "properties") &&
                   admit(entity.properties.size() + 1, max_properties_per_entity, "properties in one entity",
                         "remove some")) {
            entity.properties.push_back({std::move(*key), std::move(*value), start.line()});
        }
    }

    void read_brush(Entity& entity, int number) {
        Brush brush{.line = cursor_.line(), .number = number};
        if (!admit(++brushes_, max_brushes, "brushes")) return;
        const char first = cursor_.peek_ahead();
        Cursor ahead = cursor_;
        // A word can be as long as the file, so it is read only where it may be a keyword.
        const std::string_view keyword = first == 'b' || first == 'p' ? ahead.word() : "";
        if (keyword.starts_with("patchDef")) return skip_patch(brush.line);
        const bool primitive = keyword == "brushDef";
        if (primitive) {
            cursor_ = ahead;
            cursor_.peek_ahead();
            cursor_.accept('{');
        }
        const bool sound = read_faces(brush);
        while (primitive && more_inside(brush.line, "brush")) {
            refuse_line("expected '}' after the brushDef", "remove it", where(brush));
        }
        if (!sound || stopped_) return;
        if (brush.faces.empty()) {
            diagnostics_.warning(
                brush.line, "this brush has no faces, and is left out; delete it" + where(brush), "no faces");
        } else {
            entity.brushes.push_back(std::move(brush));
        }
    }

    // False if the faces that come next have not been read ahead.
    bool take_plain_faces(Brush& brush) {
        cursor_.peek_ahead();
        while (next_plain_ < plain_.size() && plain_[next_plain_].text.data() < cursor_.position())
            ++next_plain_;
        if (next_plain_ == plain_.size()) return false;
        auto& [text, content] = plain_[next_plain_];
        if (text.data() != cursor_.position() || content.faces.empty() ||
            faces_ + content.faces.size() > max_faces)
            return false;
        brush.faces = std::move(content.faces);
        for (Face& face : brush.faces) face.line += cursor_.line();
        faces_ += brush.faces.size();
        cursor_.skip(text.size(), content.line_breaks);
        return true;
    }

    bool read_faces(Brush& brush) {
        if (take_plain_faces(brush)) return true;
        bool sound = true;
        brush.faces.reserve(6);
        while (more_inside(brush.line, "brush")) {
            const char next = cursor_.peek();
            if (next == '{' || next == '"') {
                // Ending the brush here keeps one lost brace from spoiling the rest of the file.
                diagnostics_.error(brush.line,
                                   fmt::format("this brush is not closed; add '}}' before line {}{}",
                                               cursor_.line(), where(brush)),
                                   "unclosed");
                return false;
            }
            if (next != '(') {
                refuse_line("expected a face or '}'", "correct or remove the line", where(brush));
                sound = false;
            } else if (!admit(++faces_, max_faces, "faces")) {
                return false;
            } else if (brush.faces.size() == max_faces_per_brush) {
                diagnostics_.error(brush.line,
                                   fmt::format("the brush is over the limit of {} faces; split it{}",
                                               max_faces_per_brush, where(brush)),
                                   "faces");
                while (cursor_.peek_ahead() == '(') cursor_.skip_line();
                sound = false;
            } else {
                sound = add_face(brush) && sound;
            }
        }
        return sound;
    }

    bool add_face(Brush& brush) {
        const Face& face = brush.faces.emplace_back();
        const auto [mistake, has_plane] = read_face(cursor_, brush.faces.back());
        if (mistake) {
            constexpr std::size_t telling_start = 12;
            diagnostics_.error(cursor_.line(), *mistake + where(brush), mistake->substr(0, telling_start));
            cursor_.skip_line();
        } else if (!has_plane) {
            // Editors leave such faces behind. Whether the others close the brush is seen when it is shaped.
            const Vec3& p = face.points[0];
            diagnostics_.warning(
                face.line,
                fmt::format("the three points of the face at {:g} {:g} {:g} are in a line, so "
                            "the face is left out; delete it, or redraw the brush{}",
                            p.x, p.y, p.z, where(brush)),
                "no plane");
            brush.faces.pop_back();
        }
        return !mistake;
    }

    void skip_patch(int line) {
        if (patches_++ == 0) first_patch_line_ = line;
        for (int depth = 1; depth > 0 && !stopped_;) {
            if (!more_inside(line, "patch")) {
                --depth;
            } else if (cursor_.word() == "{") {
                ++depth;
            }
        }
    }

    Cursor cursor_;
    Diagnostics& diagnostics_;
    std::vector<PlainBrush> plain_;
    std::size_t next_plain_ = 0;
    Map map_;
    bool stopped_ = false;
    bool over_limit_ = false;
    std::size_t brushes_ = 0;
    std::size_t faces_ = 0;
    std::size_t properties_ = 0;
    std::size_t patches_ = 0;
    int first_patch_line_ = 0;
};

}  // namespace

const Property* Entity::find(std::string_view key) const {
    const auto last = std::find_if(properties.rbegin(), properties.rend(), [&](const Property& property) {
        return !property.value.empty() && equal_ignoring_case(property.key, key);
    });
    return last != properties.rend() ? &*last : nullptr;
}

std::string_view Entity::value(std::string_view key) const {
    const Property* property = find(key);
    return property != nullptr ? std::string_view(property->value) : std::string_view();
}

Map read(std::string_view text, Diagnostics& diagnostics) {
    return read(text, diagnostics, nullptr);
}

Map read(std::string_view text, Diagnostics& diagnostics, Recall<PlainFaces>* known) {
    if (const auto kind = foreign_kind(text)) {
        diagnostics.error(
            1,
            fmt::format("this is not a brush map, but seems to be {}; name a map that a level editor saved",
                        *kind));
        return {};
    }
    if (is_lfs_pointer(text)) {
        diagnostics.error(1,
                          "this file only stands for a map that Git LFS has not fetched; run git lfs pull");
        return {};
    }
    // Editors of DOS's time end a file with Ctrl-Z.
    if (text.ends_with('\x1A')) text.remove_suffix(1);
    if (text.find('\0') != std::string_view::npos) {
        diagnostics.error(1, "this is not a text .map: it holds NUL bytes; save it as UTF-8 or ASCII");
        return {};
    }
    return Reader(without_bom(text), diagnostics, known).read();
}

}  // namespace difbuild::map
