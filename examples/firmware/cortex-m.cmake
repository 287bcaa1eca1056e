# A toolchain file. Choose with -DCPU=cortex-m4, -DFLOAT_ABI=hard|softfp|soft and -DCLANG=ON.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR arm)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CPU FLOAT_ABI CLANG)
set(CPU cortex-m4 CACHE STRING "The core")
set(FLOAT_ABI hard CACHE STRING "hard, softfp or soft")

set(core_flags -mcpu=${CPU} -mthumb -mfloat-abi=${FLOAT_ABI})
if(NOT FLOAT_ABI STREQUAL "soft")
  list(APPEND core_flags -mfpu=fpv4-sp-d16)
endif()
list(JOIN core_flags " " CMAKE_C_FLAGS_INIT)
string(APPEND CMAKE_C_FLAGS_INIT " -ffreestanding")

if(CLANG)
  set(CMAKE_C_COMPILER clang)
  set(CMAKE_C_COMPILER_TARGET arm-none-eabi)
  set(CMAKE_EXE_LINKER_FLAGS_INIT "-fuse-ld=lld -nostdlib")
  # clang brings no C library for this target, so memcpy and memset come from GCC's newlib.
  execute_process(COMMAND arm-none-eabi-gcc ${core_flags} -print-file-name=libc.a
    OUTPUT_VARIABLE CMAKE_C_STANDARD_LIBRARIES OUTPUT_STRIP_TRAILING_WHITESPACE)
else()
  set(CMAKE_C_COMPILER arm-none-eabi-gcc)
  set(CMAKE_EXE_LINKER_FLAGS_INIT -nostartfiles)
endif()
