difbuild_layer(scan USES base formats)
