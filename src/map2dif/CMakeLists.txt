difbuild_layer(map2dif USES project)
add_executable(map2dif map2dif_main.cpp)
target_compile_definitions(map2dif PRIVATE DIFBUILD_VERSION="${PROJECT_VERSION}")
target_link_libraries(map2dif PRIVATE difbuild_map2dif)
