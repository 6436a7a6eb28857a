#include "formats/map/face_reader.h"

#include <fmt/core.h>

#include <numbers>

#include "base/data/elementary.h"
#include "base/text/invisible.h"
#include "geometry/tolerance.h"

namespace difbuild::map {
namespace {

using geometry::Plane;

// Keeps texture coordinates finite in single precision.
constexpr double largest_mapping_number = 1e9;

// Quake projects a texture along the axis nearest the normal, preferring z, then x.
void set_quake_axes(Face& face, const Vec3& normal, double degrees) {
    const int nearest = geometry::major_axis({normal.z, normal.x, normal.y});
    const int s = nearest == 1 ? 1 : 0, t = nearest == 0 ? 1 : 2;
    double sine = 0, cosine = 1;
    if (degrees != 0) {
        sine = elementary::sin(degrees * std::numbers::pi / 180);
        cosine = elementary::cos(degrees * std::numbers::pi / 180);
        if (std::fmod(degrees, 90) == 0) {
            sine = std::round(sine);
            cosine = std::round(cosine);
        }
    }
    face.u.direction[s] = cosine;
    face.u.direction[t] = sine;
    face.v.direction[s] = sine;
    face.v.direction[t] = -cosine;
}

// A brush primitive's matrix acts on a level direction in the face and the direction down it.
Axis primitive_axis(const Vec3& row, const Vec3& normal) {
    const double level = std::sqrt(normal.x * normal.x + normal.y * normal.y);
    const Vec3 heading = level > 1e-6 ? Vec3{normal.x / level, normal.y / level, 0} : Vec3{1, 0, 0};
    const Vec3 across{-heading.y, heading.x, 0}, down{normal.z * heading.x, normal.z * heading.y, -level};
    return {across * row.x + down * row.y, row.z, 1};
}

// After the first mistake every step does nothing, so that the grammar reads straight through.
class FaceReader {
public:
    FaceReader(Cursor& cursor, Face& face) : cursor_(cursor), face_(face) {}

    std::optional<std::string> read() {
        for (Vec3& point : face_.points) point = triple(geometry::tolerance::world_extent);
        if (mistake_) return mistake_;
        const auto plane = Plane::through(face_.points[0], face_.points[1], face_.points[2]);
        has_plane = plane.has_value();
        const Vec3 normal = plane ? plane->normal : Vec3{0, 0, 1};
        if (Cursor ahead = cursor_; ahead.accept('(') && ahead.peek() == '(') {
            read_primitive(normal);
        } else {
            read_projection(normal);
        }
        // Quake 2 and 3 add content flags, surface flags and a value, and Daikatana a colour.
        while (!mistake_ && !cursor_.at_line_end() && cursor_.peek() != '}' && cursor_.peek() != '(')
            number(1e19);
        return mistake_;
    }

    bool has_plane = false;

private:
    void read_primitive(const Vec3& normal) {
        expect('(');
        face_.u = primitive_axis(triple(largest_mapping_number), normal);
        face_.v = primitive_axis(triple(largest_mapping_number), normal);
        face_.in_repeats = true;
        expect(')');
        read_name();
    }

    void read_projection(const Vec3& normal) {
        if (!name_is_missing()) read_name();
        if (cursor_.peek() == '[') {
            for (Axis* axis : {&face_.u, &face_.v}) {
                expect('[');
                axis->direction = {number(), number(), number()};
                axis->shift = number();
                expect(']');
            }
            number();  // The rotation is already in the axes.
        } else {
            face_.u.shift = number();
            face_.v.shift = number();
            set_quake_axes(face_, normal, number());
        }
        for (Axis* axis : {&face_.u, &face_.v}) {
            const double scale = number();
            const bool is_zero = std::abs(scale) <= 1 / largest_mapping_number;
            axis->scale = is_zero ? 1 : scale;
            face_.had_zero_scale = face_.had_zero_scale || is_zero;
        }
    }

    // A name may be all digits, so only the count of numbers tells whether the first is one.
    bool name_is_missing() const {
        Cursor ahead = cursor_;
        if (ahead.accept('[')) return ahead.number().has_value() && ahead.number().has_value();
        int count = 0;
        while (ahead.number()) ++count;
        return (count == 5 || count == 8) && ahead.at_line_end();
    }

    void read_name() {
        if (cursor_.peek() != '"') {
            face_.texture = cursor_.word();
        } else if (const auto name = cursor_.quoted()) {
            face_.texture = *name;
        } else if (!mistake_) {
            mistake_ = "the texture name's quote is not closed; add the closing quote";
        }
        if (face_.texture.size() > max_texture_name && !mistake_) {
            mistake_ = fmt::format("the texture name is over the limit of {} characters; shorten it",
                                   max_texture_name);
        }
    }

    Vec3 triple(double limit) {
        expect('(');
        const Vec3 result{number(limit), number(limit), number(limit)};
        expect(')');
        return result;
    }

    double number(double limit = largest_mapping_number) {
        if (mistake_) return 0;
        const auto value = cursor_.number();
        if (value && std::abs(*value) <= limit) return *value;
        refuse_number(value, limit);
        return 0;
    }

    void refuse_number(std::optional<double> value, double limit) {
        if (value) {
            mistake_ =
                fmt::format("{:g} is beyond the limit of {:.0f} either way; correct it", *value, limit);
            return;
        }
        const std::string_view word = cursor_.word();
        mistake_ =
            fmt::format("expected a number in this face, found {}; {}", describe(word),
                        has_decimal_comma(word) ? "write a decimal point, not a comma"
                                                : "correct it (a texture name with blanks needs quotes)");
    }

    void expect(char wanted) {
        if (!mistake_ && !cursor_.accept(wanted)) refuse_other_than(wanted);
    }

    void refuse_other_than(char wanted) {
        mistake_ = fmt::format(
            "expected '{}' in this face, found {}; a face is ( x y z ) ( x y z ) ( x y z ) TEXTURE "
            "and its mapping, on one line",
            wanted, describe(cursor_.word()));
    }

    Cursor& cursor_;
    Face& face_;
    std::optional<std::string> mistake_;
};

}  // namespace

FaceReading read_face(Cursor& cursor, Face& face) {
    face.line = cursor.line();
    const Cursor start = cursor;
    FaceReader reader(cursor, face);
    std::optional<std::string> mistake = reader.read();
    if (!mistake) return {std::nullopt, reader.has_plane};
    // Such a character joins two words, and reading may go astray only some words later.
    for (Cursor words = start; !words.at_line_end();) {
        if (const std::string_view word = words.word(); has_invisible(word))
            return {fmt::format("this face cannot be read at {}", describe(word))};
    }
    return {std::move(mistake)};
}

void set_default_axes(Face& face) {
    if (face.in_repeats) face.u.shift = face.v.shift = 0;
    face.in_repeats = false;
    face.u.direction = face.v.direction = {};
    const Plane plane = Plane::through(face.points[0], face.points[1], face.points[2]).value_or(Plane{});
    set_quake_axes(face, plane.normal, 0);
}

bool has_decimal_comma(std::string_view word) {
    const std::size_t comma = word.find(',');
    if (comma == std::string_view::npos || comma == 0 || comma + 1 == word.size()) return false;
    return parse_number(std::string(word).replace(comma, 1, ".")).has_value();
}

std::string describe(std::string_view word) {
    if (word.empty()) return "the end of the line";
    std::size_t size = std::min<std::size_t>(word.size(), 40);
    for (int i = 0; i < 3 && size < word.size() && (word[size] & 0xC0) == 0x80; ++i) ++size;
    std::string shown(word.substr(0, size));
    for (char& c : shown) {
        if (static_cast<unsigned char>(c) < ' ') c = '?';
    }
    return "'" + shown + "'";
}

}  // namespace difbuild::map
