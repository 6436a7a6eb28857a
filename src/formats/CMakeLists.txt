find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET GLOBAL libdeflate)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)
pkg_check_modules(lzo2 REQUIRED IMPORTED_TARGET GLOBAL lzo2)
find_package(EXPAT REQUIRED GLOBAL)
find_package(ZLIB REQUIRED GLOBAL)
pkg_check_modules(tinygltf REQUIRED IMPORTED_TARGET GLOBAL tinygltf)
find_library(SQUISH_LIBRARY squish REQUIRED)

difbuild_layer(formats
  USES base geometry
  LIBRARIES PNG::PNG JPEG::JPEG PkgConfig::libdeflate PkgConfig::stb
            PkgConfig::tinygltf PkgConfig::lzo2 EXPAT::EXPAT ZLIB::ZLIB ${SQUISH_LIBRARY} difbuild_libzip)
# Vectorises the row filter.
set_source_files_properties(image/png.cpp PROPERTIES COMPILE_OPTIONS -O3)
# Highway's wrappers are very slow unless they are optimised away.
set_source_files_properties(map/braces.cpp PROPERTIES COMPILE_OPTIONS -O2)
