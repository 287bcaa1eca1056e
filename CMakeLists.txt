# The library alone, as the target saber::saber, with the toolchain and flags of the calling project.
# SABER_SCHEMES lists the schemes to build, for more than Saber (docs/use/building.md).
cmake_minimum_required(VERSION 3.20)

file(STRINGS common/include/saber_version.h version_line REGEX "define SABER_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(saber LANGUAGES C) # a VERSION here would become that of a parent without one
set(PROJECT_VERSION ${version})

include(cmake/add_scheme.cmake)
include(cmake/choice.cmake)
include(cmake/find_core.cmake)
include(cmake/flags.cmake)
include(cmake/read_list.cmake)

option(SABER_INTERRUPTS "Wipe what an interrupt saves in mid-call; OFF only where none can come" ON)
option(SABER_RTOS "Also wipe the top of the main stack, where handlers save a task's registers" OFF)
option(SABER_RAM_CODE "Put the Keccak permutation in sections .ramfunc.*" OFF)
if(NOT SABER_SCHEMES)
  set(SABER_SCHEMES saber)
endif()

set(SABER_KEYS LIB_DEFINES)
saber_find_core()
set(LIB_DEFINES "${FLAG_DEFINES}")
if(NOT SABER_INTERRUPTS)
  list(APPEND LIB_DEFINES SABER_INTERRUPTS=0)
endif()
foreach(name SABER_RTOS SABER_RAM_CODE)
  if(${name})
    list(APPEND LIB_DEFINES ${name}=1)
  endif()
endforeach()
if(SABER_WATCHDOG)
  list(APPEND LIB_DEFINES SABER_WATCHDOG=${SABER_WATCHDOG})
endif()

saber_choose(KECCAK SABER_KECCAK "common/keccak/*.list" KECCAK_NEEDS ${CORE_KECCAK})
list(APPEND FEATURES ${KECCAK_FEATURES})
if(KECCAK STREQUAL "xkcp" AND NOT (IS_ABSOLUTE "${XKCP_DIR}" AND EXISTS "${XKCP_DIR}/KeccakP-1600-SnP.h"))
  message(FATAL_ERROR "XKCP_DIR=${XKCP_DIR} must be the absolute path of the folder of your XKCP's KeccakP-1600-SnP.h")
endif()

foreach(scheme IN LISTS SABER_SCHEMES)
  saber_add_scheme(${scheme})
endforeach()
