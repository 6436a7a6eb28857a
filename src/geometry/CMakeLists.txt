difbuild_layer(geometry USES base)
