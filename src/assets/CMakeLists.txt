pkg_check_modules(tinygltf REQUIRED IMPORTED_TARGET GLOBAL tinygltf)

difbuild_layer(assets
  USES base geometry formats
  LIBRARIES PkgConfig::tinygltf PkgConfig::stb)
