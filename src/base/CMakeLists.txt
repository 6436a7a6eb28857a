find_package(fmt REQUIRED GLOBAL)
find_package(TBB REQUIRED GLOBAL)
find_package(yaml-cpp REQUIRED GLOBAL)
find_package(Boost 1.81 REQUIRED CONFIG GLOBAL)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

difbuild_layer(base LIBRARIES PkgConfig::xxhash TBB::tbb yaml-cpp)
target_link_libraries(difbuild_base PUBLIC fmt::fmt Boost::headers)
