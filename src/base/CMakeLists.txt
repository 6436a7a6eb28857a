find_package(fmt REQUIRED GLOBAL)
find_package(TBB REQUIRED GLOBAL)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

difbuild_layer(base LIBRARIES PkgConfig::xxhash TBB::tbb)
target_link_libraries(difbuild_base PUBLIC fmt::fmt)
