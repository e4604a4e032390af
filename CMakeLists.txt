cmake_minimum_required(VERSION 3.25)
project(Farfield VERSION 1.1.0 LANGUAGES CXX)

include(cmake/parts.cmake)
include(CMakeDependentOption)
cmake_dependent_option(FARFIELD_TESTS "Build the tests and benchmarks" ON
                       "FARFIELD_WITH_PROGRAMS;PROJECT_IS_TOP_LEVEL" OFF)
cmake_dependent_option(FARFIELD_EXPLORER "Build the browser explorer, which needs Node.js and npm"
                       ON FARFIELD_WITH_PROGRAMS OFF)
option(FARFIELD_WERROR "Treat warnings as errors" OFF)
set(FARFIELD_TEST_SECONDS 900 CACHE STRING "How long one test may take")
set(FARFIELD_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(GNUInstallDirs)
include(cmake/toolchain.cmake)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

if(FARFIELD_WITH_CLIENT)
  add_subdirectory(proto)
  add_subdirectory(client_sample)
endif()
add_subdirectory(server)
if(FARFIELD_EXPLORER)
  add_subdirectory(client_sample/explorer)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
  include(cmake/package.cmake)
else()
  # A game builds only what it links, and installs none of it.
  set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(FARFIELD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
