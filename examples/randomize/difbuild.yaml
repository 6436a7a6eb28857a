# arena.wad is one level for Doom II or Freedoom: dsda-doom -iwad freedoom2.wad -file dist/shuffled.wad
version: 1
assets:
  - {rule: randomize, wad: arena.wad, seed: k, output: dist/shuffled.wad}
  - {rule: randomize, wad: arena.wad, seed: k, mode: 2, weights: horde.weights, output: dist/horde.wad}
