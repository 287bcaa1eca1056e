include(CheckCSourceCompiles)

# Sets `result` to m4, m3, m0 or any: what CMAKE_C_FLAGS and add_compile_options() compile for.
function(saber_find_core result)
  get_directory_property(options COMPILE_OPTIONS)
  string(REGEX MATCHALL "-mthumb[;> ]|(-m(cpu|arch|fpu|float-abi)|--target)=[^;> ]+" options "${options};")
  string(REGEX REPLACE "[;>]" " " CMAKE_REQUIRED_FLAGS "${options}")
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  set(CMAKE_REQUIRED_QUIET ON)

  set(test_m4 "__ARM_ARCH_7EM__")
  set(test_m3 "__ARM_ARCH_7M__")
  set(test_m0 "__ARM_ARCH_6M__")
  set(test_unnamed "__ARM_ARCH_4T__") # the default of arm-none-eabi compilers
  set(found any)
  foreach(core IN ITEMS m4 m3 m0 unnamed)
    check_c_source_compiles("int core = ${test_${core}};" SABER_CORE_FITS)
    set(fits ${SABER_CORE_FITS})
    unset(SABER_CORE_FITS CACHE) # the flags may differ next time
    if(fits)
      set(found ${core})
      break()
    endif()
  endforeach()

  if(found STREQUAL "unnamed")
    message(WARNING "Saber sees no Cortex-M core. Put -mcpu, -mthumb and the float flags in "
      "CMAKE_C_FLAGS or add_compile_options(): those of a single target do not reach the library.")
    set(found any)
  endif()
  set(${result} ${found} PARENT_SCOPE)
endfunction()
