find_package(GTest REQUIRED)
include(GoogleTest)

farfield_tests(core farfield_core)
farfield_tests(galaxy farfield_galaxy)
farfield_tests(wire farfield_wire)
farfield_tests(edits farfield_edits)
farfield_tests(world farfield_world)
farfield_tests(stream farfield_stream)
farfield_tests(formats farfield_formats)
farfield_tests(client farfield_client)

add_subdirectory(bench)
add_subdirectory(e2e)
