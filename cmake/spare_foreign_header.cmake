# Runs before `cmake --install` copies anything: other libraries call their header api.h too.
set(header "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/include/api.h")
if(EXISTS "${header}")
  file(STRINGS "${header}" guard REGEX "SABER_API_H")
  if(NOT guard)
    message(FATAL_ERROR "${header} belongs to another library: choose another prefix")
  endif()
endif()
