// The file as a whole: its blocks, and the records after them, in Torque's layout or in that of Tribes 2.
#include "formats/dif/dif.h"
#include "formats/dif/doors.h"
#include "formats/dif/layout/block.h"
#include "formats/dif/layout/fields.h"
#include "formats/dif/validate.h"

namespace difbuild::dif {
namespace {

using namespace layout;

constexpr U32 resource_version = 44;

void properties(auto& s, auto& list) {
    s.array(list, [&](auto& property) {
        s.text(property.key);
        s.text(property.value);
    });
}

void trigger(auto& s, auto& it, Resource resource) {
    s.text(it.name);
    if (resource == Resource::torque) {
        s.text(it.datablock);
        properties(s, it.properties);
    }
    s.plain_array(it.points);
    s.plain_array(it.planes);
    s.plain_array(it.edges);
    s.plain(it.offset);
}

void waypoints(auto& s, auto& list, Resource resource) {
    s.array(list, [&](auto& waypoint) {
        std::array<float, 4> rotation{1, 0, 0, 0};
        s.plain(waypoint.position);
        s.plain(rotation);
        s.plain(waypoint.ms_to_next);
        if (resource == Resource::torque) s.plain(waypoint.smoothing);
    });
}

void path_follower(auto& s, auto& it) {
    s.text(it.name);
    s.text(it.datablock);
    s.plain(it.sub_object);
    s.plain(it.offset);
    properties(s, it.properties);
    s.plain_array(it.triggers);
    waypoints(s, it.waypoints, Resource::torque);
    s.plain(it.total_ms);
}

template <class S>
void paths_and_doors(S& s, auto& file) {
    Doors records = S::reading ? Doors{} : doors_of(file);
    s.array(records.paths, [&](auto& path) {
        s.text(path.name);
        waypoints(s, path.waypoints, Resource::tribes2);
        s.plain(path.total_ms);
        s.unused(1);  // Whether it loops.
    });
    s.array(records.doors, [&](auto& door) {
        s.text(door.name);
        s.plain(door.sub_object);
        s.plain(door.path);
        s.plain(door.offset);
        names(s, door.triggers);
    });
    if constexpr (S::reading) file.path_followers = followers_of(records, file.triggers);
}

template <class S>
void force_field(S& s, auto& it) {
    s.expect(0, "a force field's version");
    s.text(it.name);
    names(s, it.triggers);
    s.plain(it.shape.bounds);
    planes_and_points(s, it.shape);
    tree(s, it.shape, {});
    s.plain_array(it.shape.windings);
    s.array(it.shape.surfaces, [&](auto& polygon) {
        run<U32, U8>(s, polygon.winding);
        s.plain(polygon.plane);
        s.template as<U8>(polygon.flags);
        s.plain(polygon.fan_mask);
    });
    s.plain_array(it.shape.leaf_surfaces);
    s.plain(it.colour);
}

// No version tells the two apart. Read as words, byte counts swallow the next record and come out huge.
bool has_byte_counts(ByteReader in) {
    const auto count = in.read<U32>();
    if (count > in.remaining() / 11) return true;
    for (U32 i = 0; i < count; ++i) {
        in.take(7);
        if (in.read<U32>() > 0xFF) return true;
    }
    return false;
}

template <class S>
void vehicle(S& s, auto& it, Resource resource) {
    s.unused(4);  // A version, which changes nothing.
    hull_set(s, it.collision, {});
    if constexpr (S::reading) it.byte_counts = resource == Resource::tribes2 || has_byte_counts(s.in);
    null_surfaces(s, it.null_surfaces, !it.byte_counts);
    s.plain_array(it.points);
    s.plain_array(it.planes);
    s.plain_array(it.windings);
    s.unused_array(sizeof(Run));  // Fans.
}

void game_entity(auto& s, auto& it) {
    s.text(it.datablock);
    s.text(it.game_class);
    s.plain(it.position);
    properties(s, it.properties);
}

void blocks(auto& s, auto& file) {
    U32 version = resource_version;
    s.plain(version);
    if (version != resource_version) throw Error("this is not a Torque interior; name a .dif file");
    U8 has_preview = file.preview_png.empty() ? 0 : 1;
    s.plain(has_preview);
    if (has_preview != 0) s.png(file.preview_png);
    s.array(file.levels, [&](auto& it) { interior(s, it); });
    s.array(file.sub_objects, [&](auto& it) { interior(s, it); });
}

void records(auto& s, auto& file) {
    s.array(file.triggers, [&](auto& it) { trigger(s, it, file.resource); });
    if (file.resource == Resource::tribes2) {
        paths_and_doors(s, file);
    } else {
        s.array(file.path_followers, [&](auto& it) { path_follower(s, it); });
    }
    s.array(file.force_fields, [&](auto& it) { force_field(s, it); });
    s.array(file.ai_nodes, [&](auto& it) {
        s.text(it.name);
        s.plain(it.position);
    });

    U32 vehicle_tag = 1;
    s.plain(vehicle_tag);
    if (vehicle_tag == 1 && !file.levels.empty()) vehicle(s, file.vehicle, file.resource);
    if (file.resource == Resource::tribes2) return s.unused(4);

    U32 entity_tag = file.entities.empty() ? 0 : 2;
    s.plain(entity_tag);
    if (entity_tag != 2) return;
    s.array(file.entities, [&](auto& it) { game_entity(s, it); });
    s.unused(4);
}

// Nothing says which layout the records have, and an empty set of either reads as the other. So they are
// Tribes 2's if only that reading takes them to the last byte.
Resource resource_of(const Reader& start, bool has_levels) {
    const auto fits = [&](Resource resource) {
        Reader s = start;
        File file{.levels = std::vector<Interior>(has_levels ? 1 : 0), .resource = resource};
        try {
            records(s, file);
        } catch (const Error&) {
            return false;
        }
        return s.in.remaining() == 0;
    };
    return !fits(Resource::torque) && fits(Resource::tribes2) ? Resource::tribes2 : Resource::torque;
}

// A little more than the large lists of a version 0 block take, so that the writer seldom has to grow.
std::size_t expected_size(const Interior& it) {
    const HullSet& hulls = it.collision;
    const std::size_t words = it.windings.size() + it.leaf_surfaces.size() + 2 * hulls.points.size() +
                              hulls.surfaces.size() + hulls.poly_points.size() + hulls.planes.size();
    std::size_t size = 4 * words + 44 * it.surfaces.size() + 13 * it.points.size() + 18 * it.planes.size() +
                       12 * it.nodes.size() + 64 * hulls.hulls.size() + 32 * it.texgens.size() +
                       8 * it.null_surfaces.size() + hulls.poly_strings.size() + hulls.emit_strings.size() +
                       it.lighting.intensity_maps.size() + 4096;
    for (const Sheet& sheet : it.lighting.sheets) size += sheet.png.size();
    return size;
}

}  // namespace

Bytes write(const File& file) {
    std::size_t size = 0;
    for (const Interior& level : file.levels) size += expected_size(level);
    Writer writer(size);
    blocks(writer, file);
    records(writer, file);
    return writer.finish();
}

File read(ByteView bytes) {
    Reader reader(bytes);
    File file;
    blocks(reader, file);
    file.resource = resource_of(reader, !file.levels.empty());
    records(reader, file);
    for (const ForceField& field : file.force_fields) validate_shape(field.shape);
    return file;
}

}  // namespace difbuild::dif
