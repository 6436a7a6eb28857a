version: 1
interiors:
  # An open sheet that can be seen from below.
  - maps: data/park/pipe.obj
    two-sided: true
  # A closed mesh, modelled in decimetres. Its image is written out beside the .dif.
  - maps: data/park/ring.glb
    mesh-scale: 0.1
