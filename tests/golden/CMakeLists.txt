add_executable(farfield-golden game.cc main.cc names.cc nature.cc space.cc surface.cc)
target_include_directories(farfield-golden PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(farfield-golden PRIVATE farfield_generate Threads::Threads)
add_test(NAME Golden.EveryGeneratorGivesItsReleasedBits
         COMMAND farfield-golden ${CMAKE_CURRENT_SOURCE_DIR}/hashes.txt)

# Only scripts/build-libraries builds these. The target shows them to the linter.
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scripts/libraries/*.cc)
add_library(farfield_portable OBJECT EXCLUDE_FROM_ALL ${sources})
