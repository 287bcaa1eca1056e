include(CheckCSourceCompiles)

# Sets `result` to the core of common/cores that CMAKE_C_FLAGS and add_compile_options() compile for.
function(saber_find_core result)
  get_directory_property(options COMPILE_OPTIONS)
  string(REGEX MATCHALL "-m(thumb|general-regs-only|big-endian)[;> ]|(-m(cpu|arch|abi|fpu|float-abi)|--target)=[^;> ]+" options "${options};")
  string(REGEX REPLACE "[;>]" " " CMAKE_REQUIRED_FLAGS "${options}")
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  set(CMAKE_REQUIRED_QUIET ON)

  file(GLOB descriptors "${PROJECT_SOURCE_DIR}/common/cores/*.core")
  foreach(descriptor IN LISTS descriptors)
    saber_read_list("${descriptor}")
    saber_compiler_shows(shown ${CORE_MACROS})
    if(shown)
      get_filename_component(name "${descriptor}" NAME_WE)
      set(${result} ${name} PARENT_SCOPE)
      return()
    endif()
  endforeach()

  saber_compiler_shows(unnamed __ARM_ARCH_4T__) # the default of arm-none-eabi compilers
  if(unnamed)
    message(WARNING "Saber sees no Cortex-M core. Put -mcpu, -mthumb and the float flags in "
      "CMAKE_C_FLAGS or add_compile_options(): those of a single target do not reach the library.")
  endif()
  set(${result} host PARENT_SCOPE)
endfunction()

# Whether there are further arguments, and each holds: NAME, !NAME or NAME|NAME, of the macros.
function(saber_compiler_shows result)
  set(SABER_CORE_FITS "")
  if(ARGN)
    string(REGEX REPLACE "[A-Za-z0-9_]+" "defined(\\0)" condition "(${ARGN})")
    string(REPLACE "|" " || " condition "${condition}")
    string(REPLACE ";" ") && (" condition "${condition}")
    unset(SABER_CORE_FITS)
    check_c_source_compiles("#if !(${condition})\n#error another core\n#endif\nint core;" SABER_CORE_FITS)
  endif()
  set(${result} "${SABER_CORE_FITS}" PARENT_SCOPE)
  unset(SABER_CORE_FITS CACHE) # the flags may differ next time
endfunction()
