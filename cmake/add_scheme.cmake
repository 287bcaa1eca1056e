# Adds the archive of one scheme as the target SCHEME::SCHEME, in the variant that SABER_VARIANT,
# MLKEM_VARIANT and so on name.
function(saber_add_scheme SCHEME)
  saber_find_descriptors(schemes "crypto_*/*/*.scheme")
  if(NOT SCHEME IN_LIST schemes)
    list(JOIN schemes " " schemes)
    message(FATAL_ERROR "SABER_SCHEMES holds ${SCHEME}, which is not one of: ${schemes}")
  endif()
  saber_read_list("${schemes_${SCHEME}}")
  get_filename_component(folder "${schemes_${SCHEME}}" DIRECTORY)
  string(TOUPPER "${SCHEME}_VARIANT" setting)
  saber_choose(VARIANT ${setting} "${folder}/*/*.variant" LIB_NEEDS
    ${SCHEME_DEFAULT_${CORE}} ${SCHEME_PREFERENCE})
  message(STATUS "${SCHEME_TITLE}: variant ${VARIANT}, Keccak ${KECCAK}")

  saber_name_own_copy()

  # Assembly goes through the C compiler, so that it needs no flags of its own from the caller.
  saber_sources_of_sets(sources)
  list(APPEND sources ${LIB_SOURCES})
  set(assembly ${sources})
  list(FILTER assembly INCLUDE REGEX "\\.S$")
  set_source_files_properties(${assembly} PROPERTIES
    LANGUAGE C COMPILE_OPTIONS "-xassembler-with-cpp;-w")

  add_library(${SCHEME} STATIC ${sources})
  add_library(${SCHEME}::${SCHEME} ALIAS ${SCHEME})
  get_filename_component(public_folder "${folder}" DIRECTORY)
  target_include_directories(${SCHEME} BEFORE PRIVATE ${LIB_INCLUDES} . ${XKCP_DIR})
  foreach(path ${public_folder} common/include)
    target_include_directories(${SCHEME} SYSTEM INTERFACE "${PROJECT_SOURCE_DIR}/${path}")
  endforeach()
  target_compile_definitions(${SCHEME} PRIVATE ${LIB_DEFINES})

  if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
    saber_install_scheme()
  endif()
endfunction()

# Names the common code after the settings that shape it, so that only archives that are built alike
# share it (common/own_copy.h).
function(saber_name_own_copy)
  set(defines ${LIB_DEFINES})
  list(FILTER defines INCLUDE REGEX "^SABER_(NO_FPU|RAM_CODE|WATCHDOG)")
  get_directory_property(options COMPILE_OPTIONS)
  get_directory_property(definitions COMPILE_DEFINITIONS)
  string(TOUPPER "CMAKE_C_FLAGS_${CMAKE_BUILD_TYPE}" of_type)
  set(settings "${KECCAK} ${defines} ${options} ${definitions} ${CMAKE_C_FLAGS} ${${of_type}}")
  string(REGEX REPLACE "-(I|f[a-z]+-prefix-map=)[^ ;]*" "" settings "${settings}")
  string(MD5 digest "${settings}")
  string(SUBSTRING ${digest} 0 8 digest)
  set(LIB_DEFINES ${LIB_DEFINES} "SABER_SUFFIX=x${digest}$<MAKE_C_IDENTIFIER:$<CONFIG>>" PARENT_SCOPE)
endfunction()

# Writes two lines for each set and each of its sources. So one target holds all the code, and what
# the caller sets on that target reaches all of it.
function(saber_sources_of_sets result)
  set(paths "")
  foreach(set value IN ZIP_LISTS SCHEME_SETS SCHEME_SET_VALUES)
    foreach(source IN LISTS LIB_SET_SOURCES)
      get_filename_component(name "${source}" NAME)
      set(path "${PROJECT_BINARY_DIR}/sets/${set}/${name}")
      file(CONFIGURE OUTPUT "${path}" CONTENT "#define ${SCHEME_SET_MACRO} ${value}\n#include \"${source}\"\n")
      list(APPEND paths "${path}")
    endforeach()
  endforeach()
  set(${result} "${paths}" PARENT_SCOPE)
endfunction()

function(saber_install_scheme)
  list(JOIN SCHEME_SUMMARY " " SCHEME_SUMMARY)
  configure_file(cmake/scheme.pc.in ${SCHEME}.pc @ONLY)
  configure_file(cmake/schemeConfig.cmake.in ${SCHEME}Config.cmake @ONLY)
  configure_file(cmake/schemeConfigVersion.cmake.in ${SCHEME}ConfigVersion.cmake @ONLY)
  if(SCHEME_HEADERS MATCHES "/api\\.h")
    install(SCRIPT cmake/spare_foreign_header.cmake)
  endif()
  install(TARGETS ${SCHEME} ARCHIVE DESTINATION lib)
  install(FILES ${SCHEME_HEADERS} ${LIB_HEADERS} DESTINATION include)
  install(FILES "${PROJECT_BINARY_DIR}/${SCHEME}.pc" DESTINATION lib/pkgconfig)
  install(FILES "${PROJECT_BINARY_DIR}/${SCHEME}Config.cmake" "${PROJECT_BINARY_DIR}/${SCHEME}ConfigVersion.cmake"
    DESTINATION lib/cmake/${SCHEME})
endfunction()
