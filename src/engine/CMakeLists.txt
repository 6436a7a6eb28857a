find_package(SQLite3 REQUIRED GLOBAL)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)

difbuild_layer(engine USES base platform LIBRARIES SQLite::SQLite3 PkgConfig::zstd difbuild_libcurl)
