# The entry point is here so that it is compiled, and linted, even where there is no libFuzzer.
add_library(fuzz_targets STATIC client.cc conversations.cc credentials.cc libfuzzer.cc library.cc
            parsers.cc relay.cc requests.cc settings.cc targets.cc world_files.cc)
target_include_directories(fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}
                           PRIVATE ${PROJECT_SOURCE_DIR}/client_sample/cpp)
target_compile_definitions(fuzz_targets PRIVATE FARFIELD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(fuzz_targets PRIVATE -O0)
target_link_libraries(fuzz_targets PUBLIC farfield_cli farfield_client farfield_library
                      absl::strings cpp-jwt::cpp-jwt GTest::gmock)
farfield_unity(fuzz_targets)
set_source_files_properties(libfuzzer.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(fuzz_tests short_test.cc)
set_target_properties(fuzz_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(fuzz_tests PRIVATE fuzz_targets GTest::gtest_main)
gtest_discover_tests(fuzz_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
                     PROPERTIES TIMEOUT ${FARFIELD_TEST_SECONDS})

if(FARFIELD_SANITIZE MATCHES fuzzer)
  add_executable(farfield-fuzz libfuzzer.cc)
  target_link_libraries(farfield-fuzz PRIVATE fuzz_targets -fsanitize=fuzzer)
endif()
