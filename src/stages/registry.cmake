# Writes OUTPUT, the C++ form of table.txt, with a code version for each stage.
#
# A code version is a digest of LIBRARIES and of every file in SOURCE that the stage's file can reach: the
# headers that it includes, the sources that implement those, and so on. A source implements the header of its
# own name and the first one that it includes; if there is none of its name, all that it includes from its folder.
cmake_minimum_required(VERSION 3.25)

file(GLOB_RECURSE files RELATIVE ${SOURCE} ${SOURCE}/*.h ${SOURCE}/*.cpp ${SOURCE}/*.inc)
list(FILTER files EXCLUDE REGEX "^(cli|project)/")
file(STRINGS ${SOURCE}/stages/table.txt rows REGEX "^[a-z]")
list(TRANSFORM rows REPLACE "^[^ ]+ +" "stages/" OUTPUT_VARIABLE stage_files)

foreach(file IN LISTS files)
  file(SHA1 ${SOURCE}/${file} digest_${file})
  file(STRINGS ${SOURCE}/${file} includes REGEX "^#include \"")
  list(TRANSFORM includes REPLACE "^#include \"([^\"]+)\".*" "\\1")
  list(APPEND reaches_${file} ${includes})
  if(NOT file MATCHES "\\.cpp$" OR NOT includes)
    continue()
  endif()
  string(REGEX REPLACE "\\.cpp$" ".h" own ${file})
  cmake_path(GET file PARENT_PATH folder)
  list(FILTER includes INCLUDE REGEX "^${folder}/[^/]+$")
  if(EXISTS ${SOURCE}/${own})
    list(SUBLIST includes 0 1 includes)
    list(APPEND includes ${own})
  elseif(file IN_LIST stage_files)
    continue()
  endif()
  foreach(header IN LISTS includes)
    list(APPEND reaches_${header} ${file})
  endforeach()
endforeach()

set(declarations "")
set(entries "")
foreach(row IN LISTS rows)
  string(REGEX MATCH "^([^ ]+) +(.+)$" row ${row})
  set(name ${CMAKE_MATCH_1})
  set(pending stages/${CMAKE_MATCH_2})
  if(NOT EXISTS ${SOURCE}/${pending})
    message(FATAL_ERROR "stages/table.txt: there is no ${pending}")
  endif()
  set(reached "")
  while(pending)
    list(POP_BACK pending file)
    if(NOT file IN_LIST reached)
      list(APPEND reached ${file})
      list(APPEND pending ${reaches_${file}})
    endif()
  endwhile()
  list(SORT reached)
  set(text "${LIBRARIES}")
  foreach(file IN LISTS reached)
    string(APPEND text " ${file}=${digest_${file}}")
  endforeach()
  string(SHA1 version "${text}")
  list(JOIN reached " " reached)
  string(APPEND declarations "void ${name}(Stage&);  // ${reached}\n")
  string(APPEND entries "    BuiltInStage{\"${name}\", stages::${name}, \"${version}\"},\n")
endforeach()

list(LENGTH rows count)
file(CONFIGURE OUTPUT ${OUTPUT} @ONLY CONTENT [[
#include "stages/registry.h"

namespace difbuild {
namespace stages {
@declarations@}

std::span<const BuiltInStage> built_in_stages() {
    static constexpr std::array<BuiltInStage, @count@> table{
@entries@    };
    return table;
}

}
]])
