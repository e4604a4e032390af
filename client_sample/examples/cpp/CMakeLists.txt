# A game outside the checkout, built against an installed Farfield.
cmake_minimum_required(VERSION 3.25)
project(TinyGame LANGUAGES CXX)

find_package(Farfield 1 REQUIRED)
add_executable(tiny_game tiny_game.cc)
target_link_libraries(tiny_game PRIVATE Farfield::client)
