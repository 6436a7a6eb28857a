# What every target needs when the build is for Windows.

# oneTBB's package expects this to have been found.
find_package(Threads REQUIRED)

# Windows 10, version 1903, which is the first to have UTF-8 as a program's code page.
add_compile_definitions(_WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN NOMINMAX)
# Failed assertions name their source, but not the folder that it was built in.
add_compile_options(-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
# This GCC keeps AVX registers on a stack that it has aligned to 16 bytes only, where aligned moves would crash.
add_compile_options(-Wa,-muse-unaligned-vector-move)

configure_file(${CMAKE_CURRENT_LIST_DIR}/program.rc.in program.rc @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/program.manifest)
execute_process(COMMAND ${CMAKE_RC_COMPILER} --preprocessor=cat program.rc resources.o
                WORKING_DIRECTORY ${PROJECT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)

# No DLL to ship, and as much stack as on Linux.
add_link_options(-static LINKER:--stack,8388608 LINKER:--no-insert-timestamp ${PROJECT_BINARY_DIR}/resources.o)
add_link_options(-B${CMAKE_CURRENT_LIST_DIR}/linker -fno-use-linker-plugin)
