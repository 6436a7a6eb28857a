#include "formats/dif/layout/block.h"

#include <fmt/core.h>

#include "formats/dif/layout/fields.h"
#include "formats/dif/validate.h"
#include "formats/image/image.h"

namespace difbuild::dif::layout {
namespace {

constexpr U32 newest_version = 14;

Layout layout_of(U32 version, bool tgea) {
    return {version, version == 0 ? tgea : version <= 5 || version >= 12};
}

void point_visibility(Reader& s, const Interior& /*it*/) {
    s.unused_array(1);
}

void point_visibility(Writer& s, const Interior& it) {
    Bytes visible(it.points.size(), '\0');
    for (const Surface& surface : it.surfaces) {
        for (U32 i = 0; i < surface.winding.count; ++i)
            visible.at(it.windings.at(surface.winding.start + i)) = '\xFF';
    }
    s.blob(visible);
}

void materials(auto& s, auto& list) {
    U8 list_version = 1;
    s.plain(list_version);
    if (list_version != 1) fail_damaged("the material list has an unknown version");
    names(s, list);
}

template <class S>
void zoning(S& s, auto& it, Layout layout) {
    s.plain_array(it.fans);
    if (layout.zone_meshes()) s.unused_array(16);  // Edges.
    s.array(it.zones, [&](auto& zone) {
        run<U16, U16>(s, zone.portals);
        run<U32, U16>(s, zone.surfaces);
        if (layout.zone_meshes()) s.unused(8);
        s.plain(zone.flags);
    });
    s.template indices<U16>(it.surfaces);
    if (layout.zone_meshes()) s.unused_array(4);
    s.template indices<U16>(it.zone_portals);
    s.array(it.portals, [&](auto& portal) {
        s.plain(portal.plane);
        s.template as<U16>(portal.fans.count);
        s.plain(portal.fans.start);
        s.plain(portal.zone_front);
        s.plain(portal.zone_back);
    });
}

template <class S>
void surface(S& s, auto& it, Layout layout) {
    s.plain(it.winding.start);
    byte_or_word(s, it.winding.count, layout.wide_counts());
    s.plain(it.plane);
    s.plain(it.material);
    s.plain(it.texgen);
    s.template as<U8>(it.flags);
    s.plain(it.fan_mask);
    s.plain(it.lightmap_word);
    s.plain(it.lightmap_offset_s);
    s.plain(it.lightmap_offset_t);
    s.template as<U16>(it.light_slots.count);
    s.plain(it.light_slots.start);
    for (auto* side : {&it.rectangle.x, &it.rectangle.y, &it.rectangle.width, &it.rectangle.height}) {
        byte_or_word(s, *side, layout.wide_counts());
    }
    if (layout.direction_maps) s.unused(1);
    if (layout.brush_edges()) s.unused(4);
}

void skip_brush_edges(Reader& s, U32 version) {
    s.unused_array(version == 2 ? 16 : 24);
    if (version < 4) return;
    for (const auto& [size, compact_size] : {std::pair(12U, 12U), std::pair(2U, 1U)}) {
        const auto count = s.in.read<U32>();
        const bool compact = (count & Reader::compact_bit) != 0 && s.in.read<U8>() == 0;
        s.unused(std::size_t{count & ~Reader::compact_bit} * (compact ? compact_size : size));
    }
}

template <class S>
void sheet_numbers(S& s, auto& surfaces, U32 Surface::*field, Layout layout) {
    std::vector<U32> numbers;
    numbers.reserve(surfaces.size());
    for (const Surface& it : surfaces) numbers.push_back(it.*field);
    layout.wide_counts() ? s.template indices<U32, U32>(numbers) : s.template indices<U8, U8>(numbers);
    if constexpr (S::reading) {
        for (std::size_t i = 0; i < std::min(numbers.size(), surfaces.size()); ++i)
            surfaces[i].*field = numbers[i];
    }
}

// Says that all light arrives along the surface's normal, which is what engines assume where there is none.
Bytes plain_direction_map(const Sheet& sheet) {
    const image::Size size = image::read_size(sheet.png);
    image::Image map{size.width, size.height, 3,
                     std::vector<U8>(std::size_t{size.width} * size.height * 3, 127)};
    for (std::size_t blue = 2; blue < map.pixels.size(); blue += 3) map.pixels[blue] = 255;
    return image::write_png(map);
}

template <class S>
void sheets(S& s, auto& list, Layout layout) {
    s.array(list, [&](auto& sheet) {
        s.png(sheet.png);
        if (layout.direction_maps) {
            Bytes directions = S::reading ? Bytes() : plain_direction_map(sheet);
            s.png(directions);
        }
        s.template as<U8>(sheet.keep);
    });
}

template <class S>
void animated_lights(S& s, auto& it, Layout layout) {
    s.array(it.lights, [&](auto& light) {
        s.plain(light.name_offset);
        run<U32, U16>(s, light.states);
        s.template as<U16>(light.flags);
        s.plain(light.duration_ms);
    });
    s.array(it.states, [&](auto& state) {
        s.plain(state.colour);
        s.plain(state.start_ms);
        run<U32, U16>(s, state.data);
    });
    if (layout.stripped()) return;
    s.array(it.state_data, [&](auto& data) {
        s.plain(data.surface);
        s.plain(data.map_offset);
        s.template as<U16>(data.slot);
    });
    s.blob(it.intensity_maps, sizeof(U32));
    s.blob(it.names);
}

void mirror(auto& s, auto& it) {
    s.expect(1, "a mirror's kind");
    s.plain(it.detail_level);
    s.plain(it.zone);
    s.plain(it.alpha);
    s.plain(it.surfaces.count);
    s.plain(it.surfaces.start);
    s.plain(it.centroid);
}

void skip_static_meshes(Reader& s) {
    for (auto meshes = s.in.read<U32>(); meshes > 0; --meshes) {
        for (const std::size_t item_size : {73, 2, 12, 12, 8, 8}) s.unused_array(item_size);
        if (s.in.read<U8>() != 0) {
            std::vector<std::string> list;
            materials(s, list);
            s.unused(list.size() * 28);
        }
        Bytes bitmap;
        for (auto bitmaps = s.in.read<U32>(); bitmaps > 0; --bitmaps) {
            if (s.in.read<U8>() != 0) s.png(bitmap);
        }
        s.unused(2 + 25 * sizeof(float));
    }
}

void vertex_normals(Reader& s, const Interior& /*it*/) {
    for (const std::size_t item_size : {12, 12, 4}) s.unused_array(item_size);
}

// Every corner takes its plane's normal: entry 2n is normal n, and 2n + 1 its opposite.
void vertex_normals(Writer& s, const Interior& it) {
    std::vector<Vec> normals;
    std::vector<std::array<std::int32_t, 3>> frames;
    for (const Vec& n : it.normals) {
        for (const float sign : {1.0F, -1.0F}) {
            frames.push_back({-1, static_cast<std::int32_t>(normals.size()), -1});
            normals.push_back({sign * n[0], sign * n[1], sign * n[2]});
        }
    }
    std::vector<U32> corners(it.windings.size());
    const auto assign = [&](Run winding, PlaneRef plane) {
        const U32 frame = 2 * it.planes.at(plane & ~plane_flip).normal + ((plane & plane_flip) != 0 ? 1 : 0);
        for (U32 i = 0; i < winding.count; ++i) corners.at(winding.start + i) = frame;
    };
    for (const NullSurface& polygon : it.null_surfaces) assign(polygon.winding, polygon.plane);
    for (const Surface& polygon : it.surfaces) assign(polygon.winding, polygon.plane);
    s.plain_array(normals);
    s.plain_array(frames);
    s.plain_array(corners);
}

template <class S>
void trailer(S& s, auto& it, Layout layout) {
    s.plain(it.lighting.ambient);
    s.plain(it.lighting.alarm_ambient);
    if (S::reading && layout.static_meshes()) {
        if constexpr (S::reading) skip_static_meshes(s);
    } else {
        s.expect(0, "a reserved word");
    }
    if (layout.vertex_normals()) {
        vertex_normals(s, it);
    } else {
        s.expect(0, "a reserved word");
        s.expect(0, "a reserved word");
    }
    U32 has_border = it.lighting.border != 0 ? 1 : 0;
    s.plain(has_border);
    if (has_border != 1) return;
    s.plain(it.lighting.border);
    s.expect(0, "a reserved word");
}

template <class S>
void interior_body(S& s, auto& it, Layout layout) {
    s.plain(it.detail_level);
    s.plain(it.min_pixels);
    s.plain(it.bounds);
    s.template as<U8>(it.lighting.has_alarm);
    s.plain(it.lighting.slot_count);
    planes_and_points(s, it);
    if (!layout.stripped()) point_visibility(s, it);
    s.plain_array(it.texgens);
    tree(s, it, layout);
    materials(s, it.materials);
    s.template indices<U32>(it.windings);
    zoning(s, it.zoning, layout);
    s.array(it.surfaces, [&](auto& item) { surface(s, item, layout); });
    if constexpr (S::reading) {
        if (layout.brush_edges()) skip_brush_edges(s, layout.version);
    }
    sheet_numbers(s, it.surfaces, &Surface::normal_sheet, layout);
    if (!layout.stripped()) sheet_numbers(s, it.surfaces, &Surface::alarm_sheet, layout);
    null_surfaces(s, it.null_surfaces, layout.wide_counts());
    if (!layout.stripped()) sheets(s, it.lighting.sheets, layout);
    s.template indices<U32>(it.leaf_surfaces);
    animated_lights(s, it.lighting, layout);
    if (!layout.stripped()) s.array(it.mirrors, [&](auto& item) { mirror(s, item); });
    hull_set(s, it.collision, layout);
    s.plain(it.bins.cells);
    s.template indices<U16>(it.bins.hulls);
    s.unused(4);  // The bin mode.
    if (!layout.stripped()) trailer(s, it, layout);
}

}  // namespace

void interior(Writer& s, const Interior& it) {
    if (it.version != 0 && it.version != newest_version) {
        throw Error(fmt::format("interior version {} can be read but not written", it.version));
    }
    s.plain(it.version);
    interior_body(s, it, layout_of(it.version, false));
}

void interior(Reader& s, Interior& it) {
    const auto version = s.in.read<U32>();
    if (version > newest_version) fail_damaged(fmt::format("it has interior version {}", version));
    const auto attempt = [&, start = s.in.position()](bool tgea) {
        s.in.seek(start);
        it = {.version = version, .tgea_layout = tgea};
        interior_body(s, it, layout_of(version, tgea));
        validate(it);
    };
    if (version != 0) return attempt(false);
    // Version 0 does not say which of its two layouts it has. If neither reads, the usual one has the say.
    try {
        attempt(false);
    } catch (const Error& usual) {
        try {
            attempt(true);
        } catch (const Error&) {
            throw usual;
        }
    }
}

}  // namespace difbuild::dif::layout
