# From version 22 it needs Abseil, which only its own package file knows. Debian 12's has no such
# file, and is found by CMake's module.
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
  find_package(Protobuf MODULE REQUIRED)
endif()
