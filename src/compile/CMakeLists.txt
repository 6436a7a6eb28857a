difbuild_layer(compile USES base geometry formats)
# Highway's wrappers are very slow unless they are optimised away, so this holds for every kind of build.
set_source_files_properties(light/shadows/loops.cpp light/rays/loops.cpp PROPERTIES COMPILE_OPTIONS -O2)
# Vectorises the counting of pixels.
set_source_files_properties(reduce/outlines.cpp PROPERTIES COMPILE_OPTIONS -O3)
