# A game with its world inside it, built against an installed Farfield.
cmake_minimum_required(VERSION 3.25)
project(SinglePlayer LANGUAGES CXX)

find_package(Farfield 1 REQUIRED COMPONENTS local)
add_executable(single_player single_player.cc)
target_link_libraries(single_player PRIVATE Farfield::local)
