version: 1
interiors:
  # A Constructor scene with two detail levels, a light, a moving platform and a gem.
  - maps: data/**/*.csx
