#include "assets/minimap/plot.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "assets/minimap/canvas.h"
#include "base/threads/parallel.h"
#include "formats/image/channel.h"

namespace difbuild::minimap {
namespace {

using image::Image;

constexpr double usual_side = 512;  // The sizes in pixels here are for a map of this width.
constexpr double usual_marker_radius = 3;
constexpr double usual_heat_radius = 12;
constexpr std::size_t most_kinds_in_legend = 21;

constexpr Colour paper{24, 24, 28};
constexpr Colour ink{235, 235, 235};
// With three shapes these give 21 looks, and neighbours differ in both.
constexpr std::array<Colour, 7> marker_colours{{{255, 64, 48},
                                                {64, 190, 255},
                                                {255, 224, 48},
                                                {80, 230, 130},
                                                {240, 120, 255},
                                                {255, 255, 255},
                                                {255, 150, 30}}};
// Brightness rises all the way, so the order reads without seeing colour.
constexpr std::array<Colour, 5> heat_colours{
    {{50, 20, 130}, {150, 30, 130}, {235, 70, 50}, {255, 170, 20}, {255, 255, 190}}};

struct Kind {
    std::string name;
    std::size_t inside = 0;
};

struct Dot {
    double x = 0;
    double y = 0;
    std::size_t kind = 0;
    std::string_view label;
};

struct Legend {
    std::vector<Kind> kinds;
    std::size_t outside = 0;
    std::string peak;  // What the top of the heat scale means; empty for markers.
};

void draw_kind(Image& image, double x, double y, double radius, std::size_t kind) {
    draw_marker(image, x, y, radius, static_cast<Shape>(kind % 3),
                marker_colours[kind % marker_colours.size()]);
}

void draw_markers(Image& image, const std::vector<Dot>& dots, double radius, int zoom) {
    for (const Dot& dot : dots) draw_kind(image, dot.x, dot.y, radius, dot.kind);
    for (const Dot& dot : dots) {
        if (dot.label.empty()) continue;
        const double gap = radius + 3 * zoom;
        const int width = text_width(dot.label) * zoom;
        const int x = dot.x + gap + width < image.width ? dot.x + gap : dot.x - gap - width;
        const int y =
            std::max<int>(0, std::min<int>(dot.y - 4 * zoom, image.height - (text_height + 2) * zoom));
        for (int i = 0; i < 9; ++i) draw_text(image, x + i % 3 - 1, y + i / 3 - 1, dot.label, zoom, paper);
        draw_text(image, x, y, dot.label, zoom, ink);
    }
}

// `share` is of the peak. The root keeps lone marks visible beside a crowd.
void blend_heat(Image& image, int x, int y, double share, bool opaque) {
    const double level = std::sqrt(share);
    const double at = level * (heat_colours.size() - 1);
    const std::size_t low = std::min<std::size_t>(at, heat_colours.size() - 2);
    Colour colour;
    for (std::size_t c = 0; c < 3; ++c) {
        colour[c] = image::to_byte(heat_colours[low][c] +
                                   (heat_colours[low + 1][c] - heat_colours[low][c]) * (at - low));
    }
    blend(image, x, y, colour, opaque ? 1 : std::min(level * 3, 0.85));
}

std::vector<float> density(const std::vector<Dot>& dots, int width, int height, double radius) {
    // Close to a bell curve, and unlike std::exp the same everywhere.
    const int reach = static_cast<int>(radius * 2);
    std::vector<float> bell;
    for (int i = -reach; i <= reach; ++i) {
        double weight = 1 - i * i / (4 * radius * radius);
        for (int squarings = 0; squarings < 3; ++squarings) weight *= weight;
        bell.push_back(static_cast<float>(weight));
    }
    std::vector<std::vector<float>> rows(height);
    for (const Dot& dot : dots) {
        std::vector<float>& row = rows[std::min<int>(dot.y, height - 1)];
        row.resize(width);
        const int centre = static_cast<int>(dot.x);
        for (int x = std::max(0, centre - reach); x <= std::min(width - 1, centre + reach); ++x) {
            row[x] += bell[x - centre + reach];
        }
    }
    std::vector<float> values(static_cast<std::size_t>(width) * height);
    parallel_for(height, 32, [&](std::size_t index) {
        const int y = static_cast<int>(index);
        for (int from = std::max(0, y - reach); from <= std::min(height - 1, y + reach); ++from) {
            for (std::size_t x = 0; x < rows[from].size(); ++x) {
                values[index * width + x] += rows[from][x] * bell[from - y + reach];
            }
        }
    });
    return values;
}

// Returns how many dots lie within the radius of the hottest place.
std::size_t draw_heat(Image& image, const std::vector<Dot>& dots, double radius) {
    const std::vector<float> values = density(dots, image.width, image.height, radius);
    const std::size_t peak = std::max_element(values.begin(), values.end()) - values.begin();
    parallel_for(image.height, 32, [&](std::size_t y) {
        for (std::size_t x = 0; x < image.width; ++x) {
            const float value = values[y * image.width + x];
            if (value > 0) blend_heat(image, x, y, value / values[peak], false);
        }
    });
    const std::size_t peak_row = peak / image.width;
    return std::count_if(dots.begin(), dots.end(), [&](const Dot& dot) {
        const double x = dot.x - (peak % image.width + 0.5);
        const double y = dot.y - (peak_row + 0.5);
        return x * x + y * y <= radius * radius;
    });
}

// Its items flow from left to right, and the image grows by a line at a time.
void append_legend(Image& image, const Legend& legend, int zoom) {
    const int margin = 6 * zoom;
    const int line_height = 16 * zoom;
    int x = 0;
    int top = 0;
    // Writes the text after `room` pixels, and returns where those begin.
    const auto add = [&](int room, const std::string& text) {
        const int width = room + text_width(text) * zoom;
        if (x == 0 || x + width > static_cast<int>(image.width) - margin) {
            x = margin;
            top = static_cast<int>(image.height);
            image.height += line_height;
            image.pixels.resize(std::size_t{image.width} * image.height * image.channels);
            fill(image, 0, top, image.width, line_height, paper);
        }
        draw_text(image, x + room, top + 4 * zoom, text, zoom, ink);
        return std::exchange(x, x + width + 2 * margin);
    };
    const bool heat = !legend.peak.empty();
    if (heat) {
        const int bar = 96 * zoom;
        const int left = add(bar + margin, legend.peak);
        for (int i = 0; i < bar; ++i) {
            for (int y = 4 * zoom; y < 12 * zoom; ++y)
                blend_heat(image, left + i, top + y, (i + 1.0) / bar, true);
        }
    }
    const std::size_t shown = std::min(legend.kinds.size(), most_kinds_in_legend);
    for (std::size_t i = 0; i < shown; ++i) {
        const int left =
            add(heat ? 0 : 11 * zoom, fmt::format("{}: {}", legend.kinds[i].name, legend.kinds[i].inside));
        if (!heat) draw_kind(image, left + 4 * zoom, top + 7.5 * zoom, 3.5 * zoom, i);
    }
    if (shown < legend.kinds.size()) add(0, fmt::format("and {} more kinds", legend.kinds.size() - shown));
    if (legend.outside > 0) add(0, fmt::format("off the map: {}", legend.outside));
}

}  // namespace

Image plot(Image map, const Frame& frame, std::span<const Mark> marks, const Style& style) {
    Legend legend;
    std::vector<Dot> dots;
    std::map<std::string_view, std::size_t> kinds;
    for (const Mark& mark : marks) {
        const auto [place, is_new] = kinds.try_emplace(mark.kind, kinds.size());
        if (is_new) legend.kinds.push_back({mark.kind});
        if (!frame.contains(mark.point)) continue;
        const auto [x, y] = frame.pixel(mark.point, {map.width, map.height});
        dots.push_back({x, y, place->second, mark.label});
        ++legend.kinds[place->second].inside;
    }
    legend.outside = marks.size() - dots.size();

    const double scale = std::max(1.0, std::max(map.width, map.height) / usual_side);
    const int zoom = static_cast<int>(scale);
    if (style.heat && !dots.empty()) {
        const double radius = style.radius > 0 ? style.radius : usual_heat_radius * scale;
        legend.peak = fmt::format("up to {} within {:g} units", draw_heat(map, dots, radius),
                                  std::round(radius * frame.width / map.width * 10) / 10);
    } else {
        draw_markers(map, dots, style.radius > 0 ? style.radius : usual_marker_radius * scale, zoom);
    }
    if (style.legend) append_legend(map, legend, zoom);
    return map;
}

}  // namespace difbuild::minimap
