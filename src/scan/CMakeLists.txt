difbuild_layer(scan USES base platform formats)
