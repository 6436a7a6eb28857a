# A compiler launcher: it compiles one source file, and then records in OBJECT.record what went into the object
# and what the object asks of the linker. write_registry.cmake derives the stages' code versions from the records.
#
#     cmake -DSOURCE=src -DGENERATED=build/src -DNM=nm -P compile_and_record.cmake -- COMPILER ARGUMENT...
#
# This has to happen while compiling, because Ninja deletes the compiler's dependency file once it has read it.
#
# A record is a CMake script that sets these variables:
#   source   the file that was compiled, relative to SOURCE or GENERATED
#   files    "PATH=DIGEST" for that file and for each of the project's headers that the compiler read
#   foreign  the paths of the other headers, which belong to the system and to libraries
#   flags    the compiler's arguments that start with a dash
#   defined  the symbols that the object offers to others
#   needed   the symbols that it leaves to the linker
cmake_minimum_required(VERSION 3.25)

set(command "")
set(previous "")
math(EXPR last "${CMAKE_ARGC} - 1")
foreach(index RANGE ${last})
  string(REPLACE ";" "\;" argument "${CMAKE_ARGV${index}}")
  if(previous STREQUAL "--" OR command)
    list(APPEND command "${argument}")
  endif()
  if(previous STREQUAL "-o")
    set(object "${argument}")
  elseif(previous STREQUAL "-MF")
    set(depfile "${argument}")
  endif()
  set(previous "${argument}")
endforeach()

file(REMOVE ${object}.record)
execute_process(COMMAND ${command} COMMAND_ERROR_IS_FATAL ANY)

# The dependency file is a Make rule, "OBJECT: SOURCE HEADER...", in which a backslash escapes a blank or a #.
file(READ ${depfile} rule)
string(REPLACE "\\\n" " " rule "${rule}")
string(REPLACE "$$" "$" rule "${rule}")
string(REGEX MATCHALL "([^ \n\\]|\\\\.)+" paths "${rule}")
list(TRANSFORM paths REPLACE "\\\\([ #])" "\\1")
list(POP_FRONT paths)

file(REAL_PATH ${SOURCE} SOURCE)
file(REAL_PATH ${GENERATED} GENERATED)
set(files "")
set(foreign "")
foreach(path IN LISTS paths)
  # Layers see each other's headers through links.
  file(REAL_PATH "${path}" path)
  cmake_path(IS_PREFIX SOURCE "${path}" is_source)
  cmake_path(IS_PREFIX GENERATED "${path}" is_generated)
  if(is_generated)
    file(RELATIVE_PATH name ${GENERATED} "${path}")
  elseif(is_source)
    file(RELATIVE_PATH name ${SOURCE} "${path}")
  else()
    list(APPEND foreign "${path}")
    continue()
  endif()
  if(NOT files)
    set(source "${name}")
  endif()
  file(SHA1 "${path}" digest)
  list(APPEND files "${name}=${digest}")
endforeach()

set(flags "${command}")
list(FILTER flags INCLUDE REGEX "^-")

execute_process(COMMAND ${NM} --extern-only --portability ${object}
                OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^ \n]+ [Uwv] " needed "${symbols}")
string(REGEX MATCHALL "[^ \n]+ [A-TV-Ziu] " defined "${symbols}")
list(TRANSFORM needed REPLACE " . $" "")
list(TRANSFORM defined REPLACE " . $" "")

set(record "")
foreach(variable source files foreign flags defined needed)
  string(APPEND record "set(${variable} [==[${${variable}}]==])\n")
endforeach()
file(WRITE ${object}.record "${record}")
