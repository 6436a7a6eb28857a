pkg_check_modules(mimalloc REQUIRED IMPORTED_TARGET mimalloc)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)
difbuild_layer(platform USES base LIBRARIES PkgConfig::mimalloc PkgConfig::httplib ntdll)
target_sources(difbuild_platform PRIVATE http_server_module.cpp)

# These two are linked in like any other library.
foreach(module libcurl libzip)
  pkg_check_modules(${module} REQUIRED IMPORTED_TARGET GLOBAL ${module})
  add_library(difbuild_${module} ALIAS PkgConfig::${module})
endforeach()
