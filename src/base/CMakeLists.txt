find_package(fmt REQUIRED GLOBAL)
find_package(TBB REQUIRED GLOBAL)
find_package(yaml-cpp REQUIRED GLOBAL)
find_package(Boost 1.81 REQUIRED CONFIG GLOBAL)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(hwy REQUIRED libhwy)

difbuild_layer(base LIBRARIES PkgConfig::xxhash TBB::tbb yaml-cpp)
target_link_libraries(difbuild_base PUBLIC fmt::fmt Boost::headers)
# Highway is not linked; vectors/loops.h says why.
target_include_directories(difbuild_base SYSTEM PUBLIC ${hwy_INCLUDE_DIRS})
