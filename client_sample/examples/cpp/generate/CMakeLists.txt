# A program with the generators alone, built against an installed Farfield.
cmake_minimum_required(VERSION 3.25)
project(Neighbours LANGUAGES CXX)

find_package(Farfield 1 REQUIRED COMPONENTS generate)
add_executable(neighbours neighbours.cc)
target_link_libraries(neighbours PRIVATE Farfield::generate)
