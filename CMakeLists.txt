# The library alone, as the target saber::saber, with the toolchain and flags of the calling project.
# SABER_SCHEMES lists the schemes to build, for more than Saber (docs/building.md).
cmake_minimum_required(VERSION 3.20)

file(STRINGS crypto_kem/saber.h version_line REGEX "define SABER_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(saber VERSION ${version} LANGUAGES C)

include(cmake/add_scheme.cmake)
include(cmake/choose_variant.cmake)
include(cmake/find_core.cmake)
include(cmake/read_list.cmake)

option(SABER_RTOS "Also wipe what a task switch or an interrupt saved in mid-call" OFF)
option(SABER_RAM_CODE "Put the Keccak permutation in sections .ramfunc.*" OFF)
if(NOT SABER_SCHEMES)
  set(SABER_SCHEMES saber)
endif()
saber_find_core(core)
foreach(scheme IN LISTS SABER_SCHEMES)
  saber_add_scheme(${scheme} ${core})
endforeach()
