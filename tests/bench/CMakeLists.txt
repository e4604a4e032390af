find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(farfield-bench EXCLUDE_FROM_ALL ${sources})
target_include_directories(farfield-bench PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(farfield-bench PRIVATE FARFIELD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(farfield-bench PRIVATE farfield_stream farfield_maps farfield_history test_stores
                      benchmark::benchmark)
