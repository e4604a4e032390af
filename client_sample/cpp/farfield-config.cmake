# find_package(Farfield) gives the target Farfield::client.

include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(hwy)
find_dependency(OpenSSL)
find_dependency(Protobuf)
find_dependency(Threads)

include(${CMAKE_CURRENT_LIST_DIR}/farfield-targets.cmake)
