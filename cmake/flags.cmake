# Joins our flags to the calling project's, in this directory alone.

if(NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang|LLVM")
  message(FATAL_ERROR "The library needs GCC or clang, and the C compiler is ${CMAKE_C_COMPILER_ID}")
endif()

get_directory_property(options COMPILE_OPTIONS)
set(CALLERS_FLAGS "${CMAKE_C_COMPILER_ARG1} ${CMAKE_C_FLAGS}")
foreach(type IN LISTS CMAKE_BUILD_TYPE CMAKE_CONFIGURATION_TYPES)
  string(TOUPPER "${type}" type)
  string(APPEND CALLERS_FLAGS " ${CMAKE_C_FLAGS_${type}}")
endforeach()
if(BUILD_SHARED_LIBS AND NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE AND NOT CMAKE_SYSTEM_NAME STREQUAL "Generic")
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
if(CMAKE_POSITION_INDEPENDENT_CODE)
  string(APPEND CALLERS_FLAGS " ${CMAKE_C_COMPILE_OPTIONS_PIC}")
endif()
get_directory_property(definitions COMPILE_DEFINITIONS)
list(TRANSFORM definitions PREPEND -D)
# A flag in a generator expression counts, whatever its condition.
string(REGEX REPLACE "[ :;>\"]+" ";" CALLERS_FLAGS "${CALLERS_FLAGS};${options};${definitions}")

# Ours go first, so that the caller's win.
string(PREPEND CMAKE_C_FLAGS "-ffreestanding -ffunction-sections -fdata-sections -fomit-frame-pointer ")
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  string(PREPEND CMAKE_C_FLAGS "-O2 ")
endif()

# The exceptions are settings that could only break the build. Our files share static names, and
# need C99.
set(CMAKE_UNITY_BUILD OFF)
if(CMAKE_C_STANDARD EQUAL 90)
  set(CMAKE_C_STANDARD 99)
endif()
if(";${CALLERS_FLAGS};" MATCHES ";(-ansi|-std=(c|gnu)(89|90));")
  add_compile_options("SHELL:-std=c99")
endif()

# A parent's warnings are shown, but its rules of style do not stop a dependency's build.
if(NOT CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(errors ${CALLERS_FLAGS})
  list(FILTER errors INCLUDE REGEX "^-Werror=")
  list(TRANSFORM errors REPLACE "^-W" "-Wno-")
  add_compile_options(-Wno-error ${errors})
  foreach(name COMPILE_WARNING_AS_ERROR C_CLANG_TIDY C_CPPCHECK C_CPPLINT C_INCLUDE_WHAT_YOU_USE)
    set(CMAKE_${name} "")
  endforeach()
endif()
