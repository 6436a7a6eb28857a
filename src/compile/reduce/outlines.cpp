#include "compile/reduce/outlines.h"

#include <array>
#include <numbers>

#include "base/data/elementary.h"
#include "base/threads/parallel.h"
#include "geometry/spiral.h"

namespace difbuild::compile::reduce {
namespace {

constexpr int level_views = 12, other_views = 32;
// Time goes by the row, so precision is bought with columns.
constexpr int rows = 256, columns = 768;
// Of a large change, this many rows tell enough.
constexpr double rows_sampled = 28;

// A solid has the same outline from behind, so half of the sphere is enough. Distant buildings are mostly
// seen from the level, and that is also where one sees through their arches and under their eaves.
std::vector<Vec3> directions() {
    std::vector<Vec3> all = geometry::spiral({0, 0, 1}, 0.1, other_views, false);
    for (int i = 0; i < level_views; ++i) {
        const double bearing = std::numbers::pi * i / level_views;
        all.push_back({elementary::cos(bearing), elementary::sin(bearing), 0});
    }
    // So that the first few are of all kinds.
    std::vector<Vec3> mixed;
    mixed.reserve(all.size());
    for (std::size_t i = 0; i < all.size(); ++i) mixed.push_back(all[i * 17 % all.size()]);
    return mixed;
}

// The first pixel whose middle is at or after the place.
int pixel_from(double place, int count) {
    return static_cast<int>(std::clamp<double>(place + 0.5, 0, count));
}

}  // namespace

// What something convex covers of every `stride`th row.
class Outlines::Spans {
public:
    void draw(const Picture& picture, std::span<const Facet> facets, int stride) {
        std::fill(ends_.begin() + std::min(first, end), ends_.begin() + end, nothing);
        first = rows;
        end = 0;
        for (const Facet& facet : facets) {
            if (facets.size() == 1 || dot(facet.plane.normal, picture.toward_eye) > 0)
                draw_edges(picture, facet.ring, 1.0 / stride);
        }
    }

    std::pair<int, int> operator[](int row) const {
        const int left = pixel_from(ends_[row].first, columns);
        return {left, std::max(left, pixel_from(ends_[row].second, columns))};
    }

    int first = 0;
    int end = rows;

private:
    static constexpr std::pair<double, double> nothing{columns, 0};

    void draw_edges(const Picture& picture, geometry::Ring ring, double squeeze) {
        double from_x = picture.column.distance(ring.back());
        double from_y = picture.row.distance(ring.back()) * squeeze + 0.5;
        int from_row = pixel_from(from_y, rows);
        for (const Vec3& corner : ring) {
            const double x = picture.column.distance(corner),
                         y = picture.row.distance(corner) * squeeze + 0.5;
            const int to_row = pixel_from(y, rows);
            if (to_row != from_row) {
                const double slope = (x - from_x) / (y - from_y);
                const auto [top, bottom] = std::minmax(from_row, to_row);
                first = std::min(first, top);
                end = std::max(end, bottom);
                for (int row = top; row < bottom; ++row) {
                    const double at = x + slope * (row + 0.5 - y);
                    ends_[row] = {std::min(ends_[row].first, at), std::max(ends_[row].second, at)};
                }
            }
            from_x = x;
            from_y = y;
            from_row = to_row;
        }
    }

    std::array<std::pair<double, double>, rows> ends_;
};

Outlines::Outlines(std::span<const Facet> original) : pictures_(level_views + other_views) {
    const Box bounds = bounds_of(original);
    // With a margin, so that what sticks out is seen.
    diameter_ = 1.1 * length(bounds.size());
    const std::vector<Vec3> towards_eyes = directions();
    parallel_for(pictures_.size(), 1, [&](std::size_t view) {
        // Rows that ran along a building's edges would miss where those are.
        const Vec3 &toward_eye = towards_eyes[view], level = normalized(cross({0, 0, 1}, toward_eye));
        const Vec3 right = normalized(level + cross(toward_eye, level) * (view % 2 == 0 ? 1 : -1));
        const auto scale = [&](const Vec3& axis, int count) {
            return Plane{axis * (count / diameter_), (0.5 - dot(axis, bounds.centre()) / diameter_) * count};
        };
        Picture& picture =
            pictures_[view] = {toward_eye, scale(right, columns), scale(cross(right, toward_eye), rows)};
        picture.pixels.resize(std::size_t{rows} * columns);
        Spans spans;
        for (const Facet& facet : original) {
            spans.draw(picture, {&facet, 1}, 1);
            for (int row = spans.first; row < spans.end; ++row) {
                const auto [left, beyond] = spans[row];
                std::fill_n(picture.pixels.begin() + std::ptrdiff_t{row} * columns + left, beyond - left, 1);
            }
        }
        picture.weight =
            1.0 / (level_views + other_views) / std::max<double>(rows, std::ranges::count(picture.pixels, 1));
    });
}

void Outlines::paint(const Lump& lump, int count) {
    Spans spans;
    for (Picture& picture : pictures_) {
        spans.draw(picture, lump.facets, 1);
        for (int row = spans.first; row < spans.end; ++row) {
            const auto [left, beyond] = spans[row];
            for (std::uint8_t& pixel : std::span(picture.pixels).subspan(row * columns + left, beyond - left))
                pixel += 2 * count;
        }
    }
}

double Outlines::cost(std::span<const Lump* const> removed, const Lump* added, double enough) const {
    std::vector<const Lump*> lumps(removed.begin(), removed.end());
    if (added != nullptr) lumps.push_back(added);
    Box box;
    for (const Lump* lump : lumps) box.add(lump->box);
    const int stride =
        1 + static_cast<int>(std::min(1.0, length(box.size()) / diameter_) * rows / rows_sampled);

    std::vector<Spans> spans(lumps.size());
    std::vector<std::pair<int, int>> steps;  // Where the number of lumps changes, and twice by how much.
    double sum = 0, asked = 0;
    for (const Picture& picture : pictures_) {
        int first = rows, end = 0, worse = 0;
        for (std::size_t i = 0; i < lumps.size(); ++i) {
            spans[i].draw(picture, lumps[i]->facets, stride);
            first = std::min(first, spans[i].first);
            end = std::max(end, spans[i].end);
        }
        for (int row = first; row < end && row * stride < rows; ++row) {
            steps.clear();
            for (std::size_t i = 0; i < lumps.size(); ++i) {
                const auto [left, beyond] = spans[i][row];
                const int step = i < removed.size() ? -2 : 2;
                if (left < beyond) steps.insert(steps.end(), {{left, step}, {beyond, -step}});
            }
            std::ranges::sort(steps, {}, &std::pair<int, int>::first);
            const std::uint8_t* pixels = &picture.pixels[std::size_t{columns} * row * stride];
            int change = 0;
            for (std::size_t i = 0; i + 1 < steps.size(); ++i) {
                change += steps[i].second;
                if (change == 0) continue;
                // Only a pixel that had no lump is newly covered, and only one that loses all is laid bare.
                const auto turning = static_cast<std::uint8_t>(std::max(0, -change));
                std::int16_t outside = 0;  // Less those that are inside the original.
                for (int x = steps[i].first; x < steps[i + 1].first; ++x)
                    outside =
                        static_cast<std::int16_t>(outside + int{pixels[x] == turning} -
                                                  int{pixels[x] == static_cast<std::uint8_t>(turning + 1)});
                worse += change > 0 ? outside : -outside;
            }
        }
        sum += worse * picture.weight * stride;
        const double scale = static_cast<double>(pictures_.size()) / ++asked;
        if (asked >= 4 && sum * scale > enough + std::abs(enough) * (scale - 1) / 3) return sum * scale;
    }
    return sum;
}

}  // namespace difbuild::compile::reduce
