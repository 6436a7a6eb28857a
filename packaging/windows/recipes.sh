# How each library is built for Windows. build-libraries reads this file and defines the steps that it uses.

# Versions are those of the Linux build.
libraries() {
    library tbb onetbb bookworm
    library zlib zlib bookworm
    library fmt fmtlib bookworm
    library xxhash xxhash bookworm
    library yaml-cpp yaml-cpp bookworm
    library libpng libpng1.6 bookworm zlib
    library libjpeg-turbo libjpeg-turbo bookworm
    library libdeflate libdeflate bookworm
    library libzip libzip bookworm zlib
    library libsquish libsquish bookworm
    library lzo lzo2 bookworm
    library expat expat bookworm
    library sqlite sqlite3 bookworm
    library zstd libzstd bookworm
    library curl curl bookworm
    library httplib cpp-httplib bookworm
    library mimalloc mimalloc bookworm
    library boost libboost1.81-dev installed
    library cli11 libcli11-dev installed
    library doctest doctest-dev installed
    library highway libhwy-dev installed
    library json nlohmann-json3-dev installed
    library stb libstb-dev installed
    library tinygltf libtinygltf-dev installed json stb
}

recipe_tbb() {
    # It would create an event for each of at least 256 workers, where four for each core will do. That is a
    # sixth of a small build under Wine.
    grep -q ', 256u)' src/tbb/market.cpp
    sed -i 's/, 256u)/, 1u)/' src/tbb/market.cpp
    with_cmake . -DTBB_TEST=OFF -DTBB_STRICT=OFF -DTBBMALLOC_BUILD=OFF -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON
}

recipe_zlib() {
    compile z ./*.c
    headers zlib.h zconf.h
    version=${version%.dfsg*} module zlib -lz
}

recipe_fmt() {
    with_cmake . -DFMT_TEST=OFF -DFMT_DOC=OFF
}

recipe_xxhash() {
    compile xxhash xxhash.c
    headers xxhash.h
    module libxxhash -lxxhash
}

recipe_yaml-cpp() {
    with_cmake . -DYAML_CPP_BUILD_{TESTS,TOOLS,CONTRIB}=OFF -DCMAKE_INSTALL_DATADIR=lib
}

recipe_libpng() {
    with_cmake . -DPNG_{SHARED,TESTS,EXECUTABLES}=OFF
    module libpng "-lpng16 -lz"
}

recipe_libjpeg-turbo() {
    with_cmake . -DENABLE_SHARED=OFF -DWITH_TURBOJPEG=OFF -DREQUIRE_SIMD=ON -DCMAKE_INSTALL_LIBDIR:STRING=lib
}

recipe_libdeflate() {
    flags=-I. compile deflate lib/*.c lib/x86/*.c
    headers libdeflate.h
    module libdeflate -ldeflate
}

recipe_libzip() {
    with_cmake . -DENABLE_{BZIP2,LZMA,GNUTLS,MBEDTLS,OPENSSL,WINDOWS_CRYPTO}=OFF -DBUILD_{TOOLS,REGRESS,EXAMPLES,DOC}=OFF
    module libzip "-lzip -lz" -DZIP_STATIC
}

recipe_libsquish() {
    with_cmake . -DBUILD_SQUISH_WITH_OPENMP=OFF
    module libsquish -lsquish
}

recipe_lzo() {
    flags=-Iinclude compile lzo2 src/lzo_*.c src/lzo1x_*.c
    headers include/lzo
    module lzo2 -llzo2
}

recipe_expat() {
    # Debian's security patches read XML_DTD as a number.
    sed -i 's/^#cmakedefine XML_DTD$/& 1/' expat/expat_config.h.cmake
    with_cmake expat -DEXPAT_{SHARED_LIBS,BUILD_TOOLS,BUILD_EXAMPLES,BUILD_TESTS,BUILD_DOCS}=OFF
    sed -i '1i #define XML_STATIC' "$prefix/include/expat_external.h"
}

recipe_sqlite() {
    make -f Makefile.linux-gcc TOP=. sqlite3.c
    compile sqlite3 sqlite3.c
    headers sqlite3.h
}

recipe_zstd() {
    flags=-DZSTD_DISABLE_ASM compile zstd lib/{common,compress,decompress}/*.c
    headers lib/zstd.h lib/zstd_errors.h
    module libzstd -lzstd
}

recipe_curl() {
    with_cmake . -D{HTTP_ONLY,CURL_USE_SCHANNEL,ENABLE_UNICODE}=ON \
        -D{BUILD_CURL_EXE,ENABLE_MANUAL,CURL_USE_LIBSSH2,CURL_USE_LIBPSL,USE_LIBIDN2,CURL_ZLIB}=OFF
    module libcurl "-lcurl -lws2_32 -lcrypt32 -lbcrypt" -DCURL_STATICLIB
}

# Split in two as Debian splits it, so that only this recipe pays for compiling it.
recipe_httplib() {
    python3 ./split.py
    flags="-O1 -D_WIN32_WINNT=0x0A00" compile cpp-httplib out/httplib.cc
    headers out/httplib.h
    module cpp-httplib "-lcpp-httplib -lws2_32"
}

recipe_mimalloc() {
    flags="-Iinclude -DMI_STATIC_LIB" compile mimalloc src/static.c
    headers include/mimalloc.h include/mimalloc-new-delete.h
    module mimalloc "-lmimalloc -lpsapi -lbcrypt"
}

recipe_boost() {
    mkdir -p "$prefix"/{include,lib/cmake/Boost}
    ln -s /usr/include/boost "$prefix/include"
    cd "$prefix/lib/cmake/Boost"
    printf '%s\n' 'if(NOT TARGET Boost::headers)' 'add_library(Boost::headers INTERFACE IMPORTED GLOBAL)' \
        'target_include_directories(Boost::headers INTERFACE ${DIFBUILD_LIBRARIES}/include)' 'endif()' >BoostConfig.cmake
    cp /usr/lib/*/cmake/Boost-1.81.0/BoostConfigVersion.cmake .
}

recipe_cli11() {
    headers /usr/include/CLI
    cmake_package share/cmake/CLI11
}

recipe_doctest() {
    headers /usr/include/doctest
    cmake_package lib/cmake/doctest
    # Or the tests would see all of Linux's headers.
    sed -i 's,"/usr","${DIFBUILD_LIBRARIES}",' "$prefix/lib/cmake/doctest/doctestTargets.cmake"
}

recipe_highway() {
    headers /usr/include/hwy
    module libhwy ""
}

recipe_json() {
    headers /usr/include/nlohmann
    cmake_package share/cmake/nlohmann_json
    module nlohmann_json ""
}

recipe_stb() {
    headers /usr/include/stb
    local part
    for part in image image_write image_resize dxt; do
        printf '#include <string.h>\n#define STB_%s_IMPLEMENTATION\n#include <stb_%s.h>\n' "${part^^}" $part >$part.c
    done
    flags="-I$prefix/include/stb" compile stb ./*.c
    module stb -lstb '-I${prefix}/include/stb'
}

recipe_tinygltf() {
    headers /usr/include/tiny_gltf.h
    printf '#define TINYGLTF_IMPLEMENTATION\n#include <tiny_gltf.h>\n' >tiny_gltf.cpp
    flags="-I$prefix/include -I$folder/include -I$folder/include/stb -I$folder/include/nlohmann" compile tinygltf tiny_gltf.cpp
    module tinygltf "-ltinygltf -lstb"
}
