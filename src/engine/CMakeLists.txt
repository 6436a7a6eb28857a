difbuild_layer(engine USES base)
