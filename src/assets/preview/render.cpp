#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "assets/preview/preview.h"
#include "assets/preview/raster.h"
#include "assets/preview/sampler.h"
#include "base/text/text.h"
#include "base/threads/parallel.h"

namespace difbuild::preview {
namespace {

constexpr int samples = 4;      // Along each side of a pixel.
constexpr int band_height = 8;  // Rows of pixels drawn at a time, so that their samples stay in the cache.
constexpr std::uint32_t max_shadow_side = 2048;

constexpr Colour zenith{0.36, 0.55, 0.78};
constexpr Colour horizon{0.86, 0.88, 0.87};
constexpr Colour night{0.04, 0.05, 0.11};
constexpr Colour missing_texture{0.5, 0.5, 0.5};

Colour saturated(const Colour& c) {
    return {std::min(c.x, 1.0), std::min(c.y, 1.0), std::min(c.z, 1.0)};
}

// Whether the sun reaches a point, from a picture of which polygon the sun sees where.
class Shadows {
public:
    Shadows(const std::vector<Polygon>& polygons, const Vec3& to_sun, std::uint32_t side)
        : polygons_(polygons),
          view_(parallel_view(polygons, -to_sun, {side, side})),
          side_(static_cast<int>(side)),
          seen_(std::size_t{side} * side) {
        const Raster raster(polygons, view_, 1);
        constexpr int rows = 64;
        parallel_for((side + rows - 1) / rows, 1, [&](std::size_t band) {
            const int first = static_cast<int>(band) * rows;
            std::ranges::copy(raster.rows(first, std::min(rows, side_ - first)),
                              &seen_[std::size_t{side} * first]);
        });
    }

    // From 0 to 1, smoothed over three texels each way.
    double sunlit(const Polygon& polygon, const Vec3& point) const {
        const Vec3 at = view_.project(point);
        if (!(at.x >= 0 && at.y >= 0 && at.x < side_ && at.y < side_)) return 1;
        const auto weights = [](double t) {
            return std::array{(1 - t) * (1 - t) / 2, 0.5 + t - t * t, t * t / 2};
        };
        const auto across = weights(at.x - std::floor(at.x));
        const auto down = weights(at.y - std::floor(at.y));
        double hidden = 0;
        for (int j = 0; j < 3; ++j) {
            for (int i = 0; i < 3; ++i) {
                const int x = std::clamp(static_cast<int>(at.x) + i - 1, 0, side_ - 1);
                const int y = std::clamp(static_cast<int>(at.y) + j - 1, 0, side_ - 1);
                if (hides(x, y, polygon, point)) hidden += across[i] * down[j];
            }
        }
        return 1 - hidden;
    }

private:
    // Each must be on the far side of the other's plane. One test alone would shade the edges of a polygon
    // with its own neighbours, and comparing planes needs no bias that could lift a shadow off its wall.
    bool hides(int x, int y, const Polygon& polygon, const Vec3& point) const {
        constexpr double tolerance = 2e-3;  // World units; the file's planes are floats.
        const std::uint32_t number = seen_[static_cast<std::size_t>(y) * side_ + x];
        if (number == no_polygon) return false;
        const Plane& other = polygons_[number].plane;
        return other.distance(point) < -tolerance &&
               polygon.plane.distance(view_.point_on(other, x + 0.5, y + 0.5)) > tolerance;
    }

    const std::vector<Polygon>& polygons_;
    View view_;
    int side_;
    std::vector<std::uint32_t> seen_;
};

class Painter {
public:
    Painter(const std::vector<Polygon>& polygons, const Textures& textures, const Settings& settings)
        : polygons_(polygons),
          settings_(settings),
          view_(view_of(polygons, settings)),
          raster_(polygons, view_, samples) {
        for (const Polygon& polygon : polygons) {
            Images& images = images_.emplace_back();
            if (const auto texture = textures.find(lower(polygon.material)); texture != textures.end()) {
                images.texture = &samplers_.try_emplace(&texture->second, texture->second).first->second;
            }
            if (polygon.sheet != nullptr) {
                const auto [sheet, added] = sheets_.try_emplace(polygon.sheet);
                if (added) sheet->second = image::read(polygon.sheet->png);
                images.lightmap = &sheet->second;
            }
        }
        if (settings.daylight > 0 && !sheets_.empty()) {
            shadows_.emplace(
                polygons, daylight_.to_sun,
                std::min(2 * std::max(settings.size.width, settings.size.height), max_shadow_side));
        }
    }

    void paint_band(int first, image::Image& picture) const {
        const int count = std::min(band_height, static_cast<int>(picture.height) - first);
        const std::vector<std::uint32_t> seen = raster_.rows(first, count);
        const std::size_t stride = std::size_t{picture.width} * samples;
        std::uint8_t* out = &picture.pixels[std::size_t{picture.width} * picture.channels * first];
        for (int y = 0; y < count; ++y) {
            for (std::uint32_t x = 0; x < picture.width; ++x, out += picture.channels) {
                Samples pixel{};
                for (int row = 0; row < samples; ++row) {
                    std::copy_n(&seen[(y * samples + row) * stride + x * samples], samples,
                                &pixel[row * samples]);
                }
                paint_pixel(pixel, x, first + y, out);
            }
        }
    }

private:
    using Samples = std::array<std::uint32_t, samples * samples>;

    struct Images {
        const Sampler* texture = nullptr;
        const image::Image* lightmap = nullptr;
    };

    // Each polygon is shaded at the middle of its own samples, which is never outside it.
    void paint_pixel(Samples seen, double x, double y, std::uint8_t* out) const {
        Colour sum{};
        int covered = 0;
        int parts = 0;
        for (std::size_t first = 0; first < seen.size(); ++first) {
            const std::uint32_t polygon = seen[first];
            if (polygon == no_polygon) continue;
            int count = 0;
            int columns = 0;
            int rows = 0;
            for (int i = static_cast<int>(first); i < samples * samples; ++i) {
                if (seen[i] != polygon) continue;
                seen[i] = no_polygon;
                ++count;
                columns += i % samples;
                rows += i / samples;
            }
            const auto middle = [&](int total) {
                return (static_cast<double>(total) / count + 0.5) / samples;
            };
            sum += saturated(shade(polygon, x + middle(columns), y + middle(rows))) * count;
            covered += count;
            ++parts;
        }
        const bool outlined = settings_.show == Show::zones || settings_.show == Show::hulls;
        if (outlined && parts > 1) sum = sum * 0.7;

        const double all = samples * samples;
        const Colour colour = settings_.transparent ? sum * (1.0 / std::max(covered, 1))
                                                    : (sum + backdrop(y) * (all - covered)) * (1 / all);
        out[0] = to_byte(colour.x);
        out[1] = to_byte(colour.y);
        out[2] = to_byte(colour.z);
        if (settings_.transparent) out[3] = to_byte(covered / all);
    }

    Colour backdrop(double y) const {
        const double low = view_.perspective ? y / view_.size.height : 1;
        const double day = std::min(settings_.daylight, 1.0);
        return (zenith * (1 - low) + horizon * low) * day + night * (1 - day);
    }

    Colour shade(std::uint32_t number, double x, double y) const {
        const Polygon& polygon = polygons_[number];
        const Images& images = images_[number];
        const Vec3 point = view_.point_on(polygon.plane, x, y);
        Colour colour = polygon.material.empty() ? polygon.tint : missing_texture;
        if (images.texture != nullptr) {
            const Uv at = place(polygon.texture, point);
            const auto step = [&](double dx, double dy) {
                constexpr double small =
                    1.0 / 64;  // Of a pixel; a whole one could cross the plane's horizon.
                const Uv next =
                    place(polygon.texture, view_.point_on(polygon.plane, x + dx * small, y + dy * small));
                return Uv{(next.u - at.u) / small, (next.v - at.v) / small};
            };
            colour = images.texture->mean(at, step(1, 0), step(0, 1));
        }
        if (!polygon.material.empty()) colour = colour * settings_.exposure;
        // Even light still differs a little by direction, or shapes would melt together.
        if (images.lightmap == nullptr)
            return colour * (0.75 + 0.2 * dot(polygon.plane.normal, daylight_.to_sun));

        Colour light = bilinear(*images.lightmap, place(polygon.lightmap, point));
        if (polygon.outdoors && shadows_) {
            const double facing = dot(polygon.plane.normal, daylight_.to_sun);
            const double sun = facing > 0 ? facing * shadows_->sunlit(polygon, point) : 0;
            light += (daylight_.sky + daylight_.sun * sun) * settings_.daylight;
        }
        light = saturated(light);
        return {colour.x * light.x, colour.y * light.y, colour.z * light.z};
    }

    static Uv place(const Mapping& mapping, const Vec3& point) {
        return {mapping.u.distance(point), mapping.v.distance(point)};
    }

    const std::vector<Polygon>& polygons_;
    const Settings& settings_;
    const Daylight daylight_ = fair_afternoon();
    View view_;
    Raster raster_;
    std::unordered_map<const image::Image*, Sampler> samplers_;
    std::unordered_map<const dif::Sheet*, image::Image> sheets_;
    std::vector<Images> images_;  // For each polygon.
    std::optional<Shadows> shadows_;
};

}  // namespace

Daylight fair_afternoon() {
    return {.to_sun = toward(215, 42), .sun = {0.60, 0.54, 0.42}, .sky = {0.35, 0.38, 0.46}};
}

image::Image render(const dif::File& file, const Textures& textures, const Settings& settings) {
    return render(polygons_of(file, settings), textures, settings);
}

image::Image render(const std::vector<Polygon>& polygons, const Textures& textures,
                    const Settings& settings) {
    const Painter painter(polygons, textures, settings);
    image::Image picture{settings.size.width, settings.size.height, settings.transparent ? 4U : 3U};
    picture.pixels.resize(std::size_t{picture.width} * picture.height * picture.channels);
    parallel_for((picture.height + band_height - 1) / band_height, 1, [&](std::size_t band) {
        painter.paint_band(static_cast<int>(band) * band_height, picture);
    });
    return picture;
}

}  // namespace difbuild::preview
