find_package(embree REQUIRED)
difbuild_layer(compile USES base geometry formats LIBRARIES embree)
