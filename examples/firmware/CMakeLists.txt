cmake_minimum_required(VERSION 3.20)
project(firmware LANGUAGES C)

# -DSABER_GIT=URL or -DSABER_PACKAGE=FILE.tar.gz builds the library with this project's flags;
# without either, an installed one is used (-DCMAKE_PREFIX_PATH=DIR).
include(FetchContent)
if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW)
endif()
if(SABER_GIT)
  FetchContent_Declare(saber GIT_REPOSITORY ${SABER_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(saber)
elseif(SABER_PACKAGE)
  FetchContent_Declare(saber URL ${SABER_PACKAGE})
  FetchContent_MakeAvailable(saber)
else()
  find_package(saber 1.0 REQUIRED)
endif()

add_executable(firmware.elf main.c semihosting.c startup.c)
target_link_libraries(firmware.elf PRIVATE saber::saber)
target_link_options(firmware.elf PRIVATE -T${PROJECT_SOURCE_DIR}/firmware.ld -Wl,--gc-sections)
