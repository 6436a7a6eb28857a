find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET GLOBAL libdeflate)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)

difbuild_layer(formats
  USES base
  LIBRARIES PNG::PNG JPEG::JPEG PkgConfig::libdeflate PkgConfig::stb)
# Vectorises the row filter.
set_source_files_properties(image/png.cpp PROPERTIES COMPILE_OPTIONS -O3)
