file(GLOB library_sources CONFIGURE_DEPENDS cpp/library/*.cc)
add_library(farfield_client STATIC ${library_sources})
add_library(Farfield::client ALIAS farfield_client)
target_compile_features(farfield_client PUBLIC cxx_std_20)
target_include_directories(
  farfield_client
  PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/cpp/include
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/cpp)
target_link_libraries(
  farfield_client
  PUBLIC farfield_proto
  PRIVATE farfield_wire OpenSSL::SSL Threads::Threads Boost::headers)
farfield_unity(farfield_client)

if(NOT FARFIELD_WITH_PROGRAMS)
  return()
endif()

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cc)
add_executable(farfield-client ${cli_sources})
target_include_directories(farfield-client PRIVATE ${PROJECT_SOURCE_DIR}
                           ${CMAKE_CURRENT_SOURCE_DIR}/cpp)
target_compile_definitions(farfield-client PRIVATE FARFIELD_VERSION="${PROJECT_VERSION}")
target_link_libraries(farfield-client PRIVATE farfield_client farfield_draw_space
                      farfield_draw_surface farfield_flags Farfield::generate nlohmann_json::nlohmann_json)
farfield_unoptimised(cli/edit_flags.cc)
farfield_unoptimised(cli/main.cc)
farfield_unity(farfield-client)
install(TARGETS farfield-client COMPONENT programs)

add_executable(tiny_game EXCLUDE_FROM_ALL examples/cpp/tiny_game.cc)
target_link_libraries(tiny_game PRIVATE Farfield::client)
add_executable(single_player EXCLUDE_FROM_ALL examples/cpp/single_player/single_player.cc)
target_link_libraries(single_player PRIVATE Farfield::local)
add_executable(neighbours EXCLUDE_FROM_ALL examples/cpp/generate/neighbours.cc)
target_link_libraries(neighbours PRIVATE Farfield::generate)
