add_executable(farfield-golden game.cc main.cc space.cc surface.cc)
target_include_directories(farfield-golden PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(farfield-golden PRIVATE farfield_generate Threads::Threads)
add_test(NAME Golden.EveryGeneratorGivesItsReleasedBits
         COMMAND farfield-golden ${CMAKE_CURRENT_SOURCE_DIR}/hashes.txt)
