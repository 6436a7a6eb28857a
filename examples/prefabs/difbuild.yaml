version: 1
interiors:
  # court.map places kit/arch.map three times, and each arch places kit/lamp.map.
  - maps: data/**/*.map
    exclude: data/court/kit
