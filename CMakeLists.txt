cmake_minimum_required(VERSION 3.25)
project(Farfield VERSION 1.0.0 LANGUAGES CXX)

option(FARFIELD_TESTS "Build the tests and benchmarks" ON)
option(FARFIELD_EXPLORER "Build the browser explorer, which needs Node.js and npm" ON)
option(FARFIELD_WERROR "Treat warnings as errors" OFF)
set(FARFIELD_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(GNUInstallDirs)
include(cmake/toolchain.cmake)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

add_subdirectory(proto)
add_subdirectory(server)
add_subdirectory(client_sample)
if(FARFIELD_EXPLORER)
  add_subdirectory(client_sample/explorer)
endif()

install(DIRECTORY worlds DESTINATION ${CMAKE_INSTALL_DATADIR}/farfield COMPONENT programs)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/farfield COMPONENT programs)
install(DIRECTORY proto/farfield DESTINATION ${CMAKE_INSTALL_DATADIR}/farfield/proto)

include(cmake/package.cmake)

if(FARFIELD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
