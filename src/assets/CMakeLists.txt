
difbuild_layer(assets
  USES base geometry formats
  LIBRARIES PkgConfig::tinygltf PkgConfig::stb)
