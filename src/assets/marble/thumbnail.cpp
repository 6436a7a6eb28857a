#include "assets/marble/thumbnail.h"

#include <numbers>

#include "assets/preview/raster.h"
#include "base/data/elementary.h"

namespace difbuild::marble {
namespace {

using geometry::Box;
using geometry::Plane;
using geometry::Vec3;
using preview::Colour;
using preview::Polygon;
using preview::Settings;

// Twice what Gold's menu shows, within the 512 pixels that any graphics card takes.
constexpr image::Size picture_size{512, 384};
constexpr image::Size trial_size{128, 96};
constexpr double elevation = 33;
constexpr double field_of_view = 48;
// Marble Blast does not double its light as later engines do.
constexpr double exposure = 1.35;
// Indoors, in world units above the start.
constexpr double highest_eye = 3;

// The sides of a cone from a level ring to a tip above or below it.
void add_cone(const Vec3& middle, double radius, double height, int sides, const Colour& colour,
              std::vector<Polygon>& polygons) {
    const auto corner = [&](int i) {
        const double angle = 2 * std::numbers::pi * (height > 0 ? -i : i) / sides;
        return middle + Vec3{elementary::cos(angle), elementary::sin(angle), 0} * radius;
    };
    for (int i = 0; i < sides; ++i) {
        const std::array ring{middle + Vec3{0, 0, height}, corner(i), corner(i + 1)};
        if (const auto plane = Plane::through(ring[0], ring[1], ring[2]))
            polygons.push_back({geometry::Winding(ring), *plane, colour});
    }
}

// Returns how many of the new polygons, which come first, are those of the starts.
std::size_t add_landmarks(const Landmarks& landmarks, double gem_size, std::vector<Polygon>& polygons) {
    const auto add_pads = [&](const std::vector<Vec3>& pads, const Colour& colour) {
        for (const Vec3& at : pads) {
            add_cone(at + Vec3{0, 0, 0.05}, 1.6, 0.01, 24, {1.1, 1.1, 1.1}, polygons);
            add_cone(at + Vec3{0, 0, 0.1}, 1.3, 0.01, 24, colour, polygons);
        }
    };
    const auto add_jewels = [&](const std::vector<Vec3>& jewels, const Colour& colour) {
        for (const Vec3& at : jewels) {
            const Vec3 waist = at + Vec3{0, 0, 1.3 * gem_size};
            add_cone(waist, gem_size, 0.7 * gem_size, 6, colour, polygons);
            add_cone(waist, gem_size, -1.3 * gem_size, 6, colour, polygons);
        }
    };
    const std::size_t before = polygons.size();
    add_pads(landmarks.starts, {0.25, 0.95, 0.4});
    const std::size_t of_starts = polygons.size() - before;
    add_pads(landmarks.finishes, {1.15, 0.8, 0.1});
    add_jewels(landmarks.gems, {1.25, 0.15, 0.45});
    add_jewels(landmarks.power_ups, {0.55, 0.3, 1.25});
    return of_starts;
}

struct Trial {
    double score = -1;
    bool shows_start = false;
};

// Floors are what a course is known by, so they count for more than walls, and landmarks most.
Trial try_view(const std::vector<Polygon>& polygons, std::size_t first_landmark, std::size_t of_starts,
               Settings settings) {
    settings.size = trial_size;
    const preview::Raster raster(polygons, view_of(polygons, settings), 1);
    Trial trial{0};
    for (const std::uint32_t seen : raster.rows(0, trial_size.height)) {
        if (seen == preview::no_polygon) continue;
        trial.score += seen >= first_landmark ? 4 : polygons[seen].plane.normal.z > 0.5 ? 1 : 0.3;
        trial.shows_start =
            trial.shows_start || (seen >= first_landmark && seen < first_landmark + of_starts);
    }
    return trial;
}

// How far above the point the nearest roof is, if there is one.
std::optional<double> headroom_at(const std::vector<Polygon>& polygons, const Vec3& point) {
    std::optional<double> least;
    for (const Polygon& polygon : polygons) {
        if (polygon.plane.normal.z > -0.1 || polygon.plane.distance(point) <= 0) continue;
        const Vec3 above = polygon.plane.project(point, 2);
        if (length(nearest_point(polygon.ring, polygon.plane, above) - above) < 1e-6)
            least = std::min(least.value_or(Box::far), above.z - point.z);
    }
    return least;
}

}  // namespace

image::Image thumbnail(std::span<const dif::File> parts, const preview::Textures& textures,
                       const Landmarks& landmarks, std::optional<double> azimuth) {
    Settings settings{
        .size = picture_size, .elevation = elevation, .field_of_view = field_of_view, .exposure = exposure};
    std::vector<Polygon> polygons;
    Box box;
    for (const dif::File& part : parts) {
        for (const Polygon& polygon : polygons_of(part, settings)) {
            polygons.push_back(polygon);
            box.add(Box::around(polygon.ring));
        }
    }
    const Vec3 start = (landmarks.starts.empty() ? box.centre() : landmarks.starts.back()) + Vec3{0, 0, 0.25};
    const std::optional<double> headroom = headroom_at(polygons, start);
    const std::size_t first_landmark = polygons.size();
    // Gems of their true size would be lost in a picture of a whole course.
    const double gem_size = box.empty() ? 0.3 : std::clamp(length(box.size()) / 90, 0.3, 1.5);
    const std::size_t of_starts = add_landmarks(landmarks, gem_size, polygons);
    if (azimuth) {
        settings.azimuth = *azimuth;
        return render(polygons, textures, settings);
    }

    Trial best;
    bool start_is_seen = false;
    // No bearing is along an axis, where a course looks flat.
    for (const double bearing : {150, 210, 120, 240, 60, 300, 30, 330}) {
        Settings tried = settings;
        tried.azimuth = bearing;
        const Trial trial = try_view(polygons, first_landmark, of_starts, tried);
        start_is_seen = start_is_seen || trial.shows_start;
        if (trial.score <= best.score) continue;
        best = trial;
        settings.azimuth = bearing;
    }
    if (headroom && !start_is_seen) {
        const Vec3 eye = start + Vec3{0, 0, std::min(highest_eye, 0.7 * *headroom)};
        Vec3 goal = landmarks.finishes.empty() ? box.centre() : landmarks.finishes.back();
        if (length(Vec3{goal.x - eye.x, goal.y - eye.y, 0}) < 1) goal = eye + Vec3{0, 4, -1};
        settings.camera = {{eye.x, eye.y, eye.z}, {goal.x, goal.y, goal.z}};
        settings.field_of_view.reset();
        // A room without lights would be black.
        for (Polygon& polygon : polygons) polygon.sheet = nullptr;
        settings.exposure = 1;
    }
    return render(polygons, textures, settings);
}

}  // namespace difbuild::marble
