find_package(fmt REQUIRED GLOBAL)
find_package(TBB REQUIRED GLOBAL)
find_package(yaml-cpp REQUIRED GLOBAL)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(libuv REQUIRED IMPORTED_TARGET libuv)

difbuild_layer(base LIBRARIES PkgConfig::xxhash PkgConfig::libuv TBB::tbb yaml-cpp)
target_link_libraries(difbuild_base PUBLIC fmt::fmt)
