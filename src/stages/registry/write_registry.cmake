# Writes the C++ form of table.txt, in which each stage has a code version. That version is part of the stage's
# key, so a stored result is never taken for the work of other code.
#
#     cmake -DTABLE=table.txt -DOBJECTS=objects.txt -DLIBRARIES=libraries.txt -DOUTPUT=FOLDER -P write_registry.cmake
#
# It starts at the object file of a stage's source and does as the linker does: each symbol that an object needs
# brings in the object that defines it. The version is a digest of what compile_and_record.cmake recorded for those
# objects: their sources and headers, their flags, and the versions of the libraries whose headers they read.
#
# The version is meant to be the same for Linux and Windows, so that a mixed team can share a cache. That is why it
# covers neither the objects' bytes, the compiler, the system's headers nor src/platform, which must all give
# the same results. Inlining does not change it, since a call into another source file stays a needed symbol wherever
# the calling code ends up.
#
# OBJECTS lists the object files, one a line. Each line of LIBRARIES is "NAME VERSION HEADER", where HEADER is a piece
# of a path by which the library's headers can be told.
#
# FOLDER gets a source for each function of registry.h, and code_versions.txt, which says what each version covers.
cmake_minimum_required(VERSION 3.25)

# A flag counts unless it is known to leave results alone.
set(neutral_flags
  "^-(c|o|M[DFT]|I.*|isystem.*)$"                                       # Where files are.
  "^-(W.*|pedantic.*|f(color-)?diagnostics.*)$"                         # Warnings.
  "^-(O[0-3sg]?|g.*|pipe|f(function|data)-sections|DNDEBUG)$"           # Optimising, within the standard.
  "^-f((no-)?sanitize.*|no-omit-frame-pointer|[a-z]+-prefix-map=.*)$"   # Debugging.
  "^-(fstack-.*|fcf-protection.*|[DU]_FORTIFY_SOURCE.*)$"               # Hardening.
  "^-(fPI[CE]|pthread|D[A-Z0-9_]*(SHARED|STATIC|_LINK|_NO_LIB).*)$"     # How libraries are linked.
  "^-(municode|mthreads|D_*(WIN|UNICODE|NOMINMAX|USE_MINGW).*)$")       # What Windows asks for.

file(STRINGS ${LIBRARIES} libraries)
file(STRINGS ${OBJECTS} objects)
foreach(object IN LISTS objects)
  include(${object}.record)
  if(source MATCHES "^platform/")
    continue()
  endif()
  list(FILTER files EXCLUDE REGEX "^platform/")
  foreach(pattern IN LISTS neutral_flags)
    list(FILTER flags EXCLUDE REGEX "${pattern}")
  endforeach()
  list(JOIN flags " " flags)
  set(inputs_of_${source} ${files} "${source} with ${flags}")
  foreach(library IN LISTS libraries)
    string(REGEX MATCH "^([^ ]+) ([^ ]*) (.+)$" library "${library}")
    string(FIND "${foreign}" "${CMAKE_MATCH_3}" position)
    if(position GREATER -1)
      list(APPEND inputs_of_${source} "library ${CMAKE_MATCH_1} ${CMAKE_MATCH_2}")
    endif()
  endforeach()
  # Many objects hold a copy of some template of the standard library. Which ones do depends on the optimiser.
  list(FILTER defined EXCLUDE REGEX "^_Z(T[ISV])?N?K?S[abdiost]")
  foreach(symbol IN LISTS defined)
    list(APPEND definers_of_${symbol} ${source})
  endforeach()
  set(needed_by_${source} ${needed})
  list(APPEND sources ${source})
endforeach()

foreach(source IN LISTS sources)
  foreach(symbol IN LISTS needed_by_${source})
    list(APPEND linked_by_${source} ${definers_of_${symbol}})
  endforeach()
  list(REMOVE_DUPLICATES linked_by_${source})
endforeach()

# Sets `inputs` to those of all the objects that the linker needs for this source file, sorted.
function(find_inputs start)
  set(pending ${start})
  set(inputs "")
  while(pending)
    list(POP_BACK pending source)
    if(NOT seen_${source})
      set(seen_${source} TRUE)
      list(APPEND inputs ${inputs_of_${source}})
      list(APPEND pending ${linked_by_${source}})
    endif()
  endwhile()
  list(REMOVE_DUPLICATES inputs)
  list(SORT inputs)
  return(PROPAGATE inputs)
endfunction()

set(declarations "")
set(entries "")
set(report "")
file(STRINGS ${TABLE} rows REGEX "^[a-z]")
foreach(row IN LISTS rows)
  if(NOT row MATCHES "^([^ ]+) +([^ ]+)$")
    message(FATAL_ERROR "${TABLE}: cannot read the line '${row}'")
  endif()
  set(name ${CMAKE_MATCH_1})
  set(source stages/${CMAKE_MATCH_2})
  string(LENGTH ${name} length)
  if(NOT source IN_LIST definers_of__ZN8difbuild6stages${length}${name}ERNS_5StageE)
    message(FATAL_ERROR "${TABLE}: ${source} does not define difbuild::stages::${name}(Stage&)")
  endif()

  find_inputs(${source})
  string(SHA1 version "${inputs}")
  string(APPEND declarations "void ${name}(Stage&);\n")
  set(entry "BuiltInStage{\"${name}\", stages::${name}, \"${version}\"}")
  list(APPEND entries "${entry}")
  if(source MATCHES "^stages/interior/")
    list(APPEND interior_entries "${entry}")
  endif()
  list(JOIN inputs "\n  " inputs)
  string(APPEND report "${name} ${version}\n  ${inputs}\n")
endforeach()

function(write_table function entries)
  list(LENGTH entries count)
  list(JOIN entries ",\n        " entries)
  file(CONFIGURE OUTPUT ${OUTPUT}/${function}.cpp @ONLY CONTENT [[
#include <array>

#include "stages/registry.h"

namespace difbuild {
namespace stages {
@declarations@}

std::span<const BuiltInStage> @function@() {
    static constexpr std::array<BuiltInStage, @count@> table{
        @entries@};
    return table;
}

}
]])
endfunction()

write_table(built_in_stages "${entries}")
write_table(interior_stages "${interior_entries}")
file(WRITE ${OUTPUT}/code_versions.txt "${report}")
