# farfield_library(FOLDER LIBRARY...) makes farfield_FOLDER from the sources in server/FOLDER.
function(farfield_library folder)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/server/${folder}/*.cc)
  list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
  add_library(farfield_${folder} STATIC ${sources})
  target_include_directories(farfield_${folder} PUBLIC ${PROJECT_SOURCE_DIR}/server)
  target_link_libraries(farfield_${folder} PUBLIC ${ARGN})
endfunction()

# farfield_precompile(TARGET [HEADER...]) parses the protocol's and the libraries' headers once for
# all of a target's sources, which halves their build time.
function(farfield_precompile target)
  target_precompile_headers(${target} PRIVATE <algorithm> <chrono> <filesystem> <functional>
                            <fmt/format.h> <farfield/v1/stream.pb.h> ${ARGN})
endfunction()

# farfield_unoptimised(SOURCE) is for code that takes no time to run, and long to optimise.
function(farfield_unoptimised source)
  set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)
endfunction()

# farfield_tests(FOLDER LIBRARY...) makes FOLDER_tests from the sources in tests/FOLDER, or
# with FROM PATH, from those in tests/PATH.
function(farfield_tests folder)
  cmake_parse_arguments(given "" FROM "" FROM ${folder} ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/${given_FROM}/*.cc)
  if(NOT sources)
    return()
  endif()
  add_executable(${folder}_tests ${sources})
  set_target_properties(${folder}_tests PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_include_directories(${folder}_tests PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(${folder}_tests PRIVATE FARFIELD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Test bodies are mostly macros, which are slow to optimise and gain nothing from it.
  target_compile_options(${folder}_tests PRIVATE -O0)
  target_link_libraries(${folder}_tests PRIVATE ${given_UNPARSED_ARGUMENTS} GTest::gmock
                        GTest::gtest_main)
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 600)
endfunction()

# farfield_embed(TARGET NAME FILE) defines `std::string_view farfield::NAME()`: the file's bytes.
function(farfield_embed target name file)
  set(script ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.cc)
  add_custom_command(
    OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DINPUT=${file} -DOUTPUT=${source} -P ${script}
    DEPENDS ${file} ${script})
  target_sources(${target} PRIVATE ${source})
endfunction()
