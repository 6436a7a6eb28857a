version: 1
set: meadow.set
palette: meadowpalstd.itp
size: [10, 8]
seed: 1
worldspawn: {light_geometry_scale: 32}
strokes:
  - {terrain: Trees, at: [0, 4], to: [2, 8]}
  - {terrain: Trees, at: [9, 0], to: [10, 1]}
  - {terrain: Water, at: [3, 6], to: [4, 7]}  # The set's rule clears the trees from its shore.
  - {terrain: Water, at: [4, 5], to: [5, 6]}
  - {raise: 1, at: [7, 5], to: [9, 7]}
  - {crosser: Stream, path: [[4, 4], [4, -1]]}
  - {crosser: Road, path: [[-1, 1], [7, 1], [7, 5]]}
  - {crosser: Road, path: [[1, 1], [1, 0]]}
  - {crosser: Road, path: [[7, 2], [8, 2]]}
  - {group: Watchtower, at: [7, 6]}
  - {crosser: Road, path: [[7, 5], [7, 6]]}
  - {crosser: Road, path: [[5, 1], [5, 2]]}
  - {group: Farm, at: [5, 2]}  # An L; its fourth cell is matched like any other.
