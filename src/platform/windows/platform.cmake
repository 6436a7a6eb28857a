pkg_check_modules(mimalloc REQUIRED IMPORTED_TARGET mimalloc)
difbuild_layer(platform USES base LIBRARIES PkgConfig::mimalloc ntdll)

# These two are linked in like any other library.
foreach(module libcurl libzip)
  pkg_check_modules(${module} REQUIRED IMPORTED_TARGET GLOBAL ${module})
  add_library(difbuild_${module} ALIAS PkgConfig::${module})
endforeach()
