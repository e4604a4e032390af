# farfield_unity(TARGET) compiles a target's sources as one, so that the libraries' headers are
# parsed and their templates optimised once. Private names must therefore differ within a folder.
function(farfield_unity target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# farfield_library(FOLDER [USED_FOLDER...] [LINKS LIBRARY...]) makes a library of the sources in
# server/FOLDER. That of generate/galaxy is farfield_generate_galaxy. It is built only if something
# links or installs it.
function(farfield_library folder)
  cmake_parse_arguments(given "" "" LINKS ${ARGN})
  string(REPLACE / _ name farfield_${folder})
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/server/${folder}/*.cc)
  list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${sources})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/server)
  foreach(used ${given_UNPARSED_ARGUMENTS})
    string(REPLACE / _ used farfield_${used})
    target_link_libraries(${name} PUBLIC ${used})
  endforeach()
  target_link_libraries(${name} PUBLIC ${given_LINKS})
  farfield_unity(${name})
  foreach(source ${sources})
    # Highway includes such a source again for each instruction set.
    file(STRINGS ${source} vectorised REGEX "hwy/foreach_target.h" LIMIT_COUNT 1)
    if(vectorised)
      set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
    if(vectorised AND FARFIELD_SANITIZE MATCHES fuzzer)
      # Clang takes over ten minutes to instrument some of them. The asan preset covers them.
      set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
    endif()
  endforeach()
endfunction()

# farfield_unoptimised(SOURCE) is for code that takes no time to run, and long to optimise.
function(farfield_unoptimised source)
  set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# farfield_tests(FOLDER LIBRARY...) makes a program of the sources in tests/FOLDER. That of
# generate/galaxy is generate_galaxy_tests.
function(farfield_tests folder)
  string(REPLACE / _ name ${folder}_tests)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/${folder}/*.cc)
  add_executable(${name} ${sources})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(${name} PRIVATE FARFIELD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Test bodies are mostly macros, which are slow to optimise and gain nothing from it.
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE ${ARGN} GTest::gmock GTest::gtest_main)
  farfield_unity(${name})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
                       PROPERTIES TIMEOUT ${FARFIELD_TEST_SECONDS})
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
