// Every tolerance of the compiler's geometry, in map units. They are lengths measured at the geometry itself,
// never differences of plane constants, so a map behaves the same however far it is from the origin.
#pragma once

namespace difbuild::geometry::tolerance {

// What doubles lose at the largest coordinates, with room to spare.
constexpr double rounding = 1e-6;
// Editors save coordinates in single precision or to five decimals, so a corner meant to be on a plane misses
// it by about this much.
constexpr double on_plane = 0.004;
// Faces this close to one plane, all over, are given that plane. Engines name the face that a ray hit by its
// plane's index, so each plane must exist once.
constexpr double plane_weld = 0.01;
// Corners this close become one, and a corner this close to an edge is on it. It is larger than on_plane, so
// that welding closes the slivers that clipping leaves out.
constexpr double point_weld = 0.02;
// Engines take the end of a ray to be on a plane within 0.005 world units, which is this at the usual
// geometry_scale of 32.
constexpr double ray_on_plane = 0.16;
// A gap narrower than this is sloppy brushwork, not an opening: it joins no rooms. Below ray_on_plane, so
// engines could not resolve it.
constexpr double crack = 0.1;

// A cosine, not a length. Two faces whose normals are closer than this, about 2.5 degrees, can rest on each
// other within on_plane although their planes differ.
constexpr double nearly_parallel = 0.999;

// The largest coordinate allowed. At this distance the file's floats can only tell whole map units apart.
constexpr double world_extent = 1 << 23;

}  // namespace difbuild::geometry::tolerance
