version: 1
options: {nav-graph: true}
bundles:
  loose: {output: loose, include: [crate.dif]}
