find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

farfield_tests(core farfield_core)
farfield_tests(galaxy farfield_galaxy)
# These two count millions of stars.
target_compile_options(core_tests PRIVATE -O1)
target_compile_options(galaxy_tests PRIVATE -O1)
farfield_tests(system farfield_system rapidcheck)
farfield_tests(surface farfield_surface)
farfield_tests(wire farfield_wire)
farfield_tests(edits farfield_edits)
farfield_tests(world farfield_world)
farfield_tests(accounts farfield_accounts)
farfield_tests(import farfield_import)
farfield_tests(stream farfield_stream)
farfield_tests(net farfield_net)
farfield_tests(formats farfield_formats)
farfield_tests(client farfield_client farfield_wire nlohmann_json::nlohmann_json
               FROM client_sample/cpp)
target_include_directories(client_tests PRIVATE ${PROJECT_SOURCE_DIR}/client_sample/cpp)
foreach(folder edits world import stream formats client)
  farfield_precompile(${folder}_tests <gmock/gmock.h>)
endforeach()

add_subdirectory(bench)
add_subdirectory(e2e)
add_subdirectory(fuzz)

# The same tests again, with their worlds in PostgreSQL.
set(with_postgres ${FARFIELD_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/e2e/postgres.py)
add_test(NAME postgres.edits
         COMMAND ${with_postgres} $<TARGET_FILE:edits_tests> --gtest_filter=Edit*)
add_test(NAME postgres.world COMMAND ${with_postgres} $<TARGET_FILE:world_tests>
                                     --gtest_filter=History.*:Surfaces.*:SystemEdits.*)
add_test(NAME postgres.import
         COMMAND ${with_postgres} $<TARGET_FILE:import_tests> --gtest_filter=Import.*)
set_tests_properties(postgres.edits postgres.world postgres.import PROPERTIES TIMEOUT 1200)

add_subdirectory(golden)
if(FARFIELD_EXPLORER)
  add_subdirectory(client_sample/explorer)
endif()
