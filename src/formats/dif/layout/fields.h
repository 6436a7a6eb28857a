// The bytes of a .dif are described once, field by field, for both directions: `s` is a Reader or a Writer,
// and the value beside it is const when writing. These are the fields that the blocks and the records after
// them have in common.
#pragma once

#include "formats/dif/dif.h"
#include "formats/dif/streams.h"

namespace difbuild::dif::layout {

using U8 = std::uint8_t;
using U16 = std::uint16_t;
using U32 = std::uint32_t;

// What the interior versions differ in.
struct Layout {
    U32 version = 0;
    bool direction_maps = false;  // And a spare byte after each surface.

    bool brush_edges() const { return version >= 2 && version <= 5; }
    bool stripped() const { return version == 4; }  // No lightmaps, mirrors or trailer.
    bool static_meshes() const { return version >= 10; }
    bool vertex_normals() const { return version >= 11; }
    bool zone_meshes() const { return version >= 12; }
    bool wide_counts() const { return version >= 13; }
    bool wide_nodes() const { return version >= 14; }
};

template <class Start, class Count, class S>
void run(S& s, auto& value) {
    s.template as<Start>(value.start);
    s.template as<Count>(value.count);
}

template <class S>
void byte_or_word(S& s, auto& value, bool word) {
    word ? s.template as<U32>(value) : s.template as<U8>(value);
}

// The solid bit is the one below the leaf bit, in the file as in memory.
template <class Stored, class S>
void child(S& s, auto& value, U32 leaf) {
    const U32 solid = leaf / 2;
    if constexpr (S::reading) {
        s.template as<Stored>(value);
        if ((value & leaf) != 0)
            value = leaf_bit | ((value & solid) != 0 ? solid_bit : 0) | (value & (solid - 1));
    } else {
        const bool is_leaf = (value & leaf_bit) != 0;
        const U32 index = value & ~(leaf_bit | solid_bit);
        const U32 room = is_leaf ? solid : leaf;
        if (index >= room) fail_too_large(index + 1, room);
        s.template as<Stored>((is_leaf ? leaf : 0) | ((value & solid_bit) != 0 ? solid : 0) | index);
    }
}

template <class S>
void planes_and_points(S& s, auto& it) {
    s.plain_array(it.normals);
    s.array(it.planes, [&](auto& plane) {
        s.template as<U16>(plane.normal);
        s.plain(plane.d);
    });
    s.plain_array(it.points);
}

template <class S>
void tree(S& s, auto& it, Layout layout) {
    s.array(it.nodes, [&](auto& node) {
        s.template as<U16>(node.plane);
        for (auto* side : {&node.front, &node.back}) {
            layout.wide_nodes() ? child<U32>(s, *side, 0x80000) : child<U16>(s, *side, 0x8000);
        }
    });
    s.array(it.solid_leaves, [&](auto& leaf) { run<U32, U16>(s, leaf); });
}

void names(auto& s, auto& list) {
    s.array(list, [&](auto& name) { s.text(name); });
}

template <class S>
void null_surfaces(S& s, auto& list, bool wide) {
    s.array(list, [&](auto& it) {
        s.plain(it.winding.start);
        s.plain(it.plane);
        s.template as<U8>(it.flags);
        byte_or_word(s, it.winding.count, wide);
    });
}

template <class S>
void hull_set(S& s, auto& it, Layout layout) {
    s.array(it.hulls, [&](auto& hull) {
        run<U32, U16>(s, hull.points);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            s.plain(hull.min[axis]);
            s.plain(hull.max[axis]);
        }
        run<U32, U16>(s, hull.surfaces);
        s.plain(hull.plane_start);
        s.plain(hull.poly_plane_start);
        s.plain(hull.poly_point_start);
        s.plain(hull.poly_string_start);
        if (layout.zone_meshes()) s.unused(1);
    });
    s.blob(it.emit_strings);
    s.template indices<U32>(it.points);
    s.template indices<U16>(it.planes);
    s.template indices<U32>(it.emit_offsets);
    s.template indices<U32>(it.surfaces);
    s.template indices<U16>(it.poly_planes);
    s.template indices<U32>(it.poly_points);
    s.blob(it.poly_strings);
}

}  // namespace difbuild::dif::layout
