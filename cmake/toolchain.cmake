# Compiler and linker settings for every target.

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# What is installed with no component is for building games against.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME development)

# A fused multiply-add rounds once where other CPUs round twice, and would move stars.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow
                    -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 raises these falsely inside std::string and the AVX-512 headers; tsan is for Asio.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized -Wno-tsan)
endif()
if(FARFIELD_WERROR)
  add_compile_options(-Werror)
endif()
if(FARFIELD_SANITIZE)
  set(sanitizer_flags -fsanitize=${FARFIELD_SANITIZE})
  if(FARFIELD_SANITIZE STREQUAL thread)
    # On seeing this macro, protobuf's headers give map fields a layout that its library lacks.
    list(APPEND sanitizer_flags -U__SANITIZE_THREAD__ -D_GLIBCXX_TSAN=1)
  endif()
  add_compile_options(${sanitizer_flags} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${FARFIELD_SANITIZE})
  # As a shared library beside ASan, GCC's UBSan ignores log_path, which scripts/test relies on.
  add_link_options("$<$<CXX_COMPILER_ID:GNU>:-static-libasan;-static-libubsan>")
endif()

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()
find_program(MOLD mold)
if(MOLD)
  add_link_options(-fuse-ld=mold)
endif()

# The vector code needs vectors of a known size, which SVE's are not. SSSE3 adds only build time.
add_compile_definitions("HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  # Highway's NEON code asks for this, and arrays of its vectors compile only if all code has it.
  add_compile_options(-march=armv8-a+crypto)
endif()
