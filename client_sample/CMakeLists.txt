file(GLOB library_sources CONFIGURE_DEPENDS cpp/library/*.cc)
add_library(farfield_client STATIC ${library_sources})
add_library(Farfield::client ALIAS farfield_client)
target_compile_features(farfield_client PUBLIC cxx_std_20)
target_include_directories(
  farfield_client
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/cpp/include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/cpp)
target_link_libraries(
  farfield_client
  PUBLIC farfield_proto
  PRIVATE farfield_wire OpenSSL::SSL Threads::Threads $<BUILD_INTERFACE:Boost::headers>)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cc)
add_executable(farfield-client ${cli_sources})
target_include_directories(farfield-client PRIVATE ${PROJECT_SOURCE_DIR}
                           ${CMAKE_CURRENT_SOURCE_DIR}/cpp)
target_compile_definitions(farfield-client PRIVATE FARFIELD_VERSION="${PROJECT_VERSION}")
target_link_libraries(farfield-client PRIVATE farfield_client farfield_draw_space farfield_draw_surface farfield_flags
                      nlohmann_json::nlohmann_json)
farfield_unoptimised(cli/main.cc)
farfield_unity(farfield_client)
farfield_unity(farfield-client)
install(TARGETS farfield-client COMPONENT programs)

add_executable(tiny_game EXCLUDE_FROM_ALL examples/cpp/tiny_game.cc)
target_link_libraries(tiny_game PRIVATE Farfield::client)

# The installed package holds the static libraries beneath the client, but none of their headers.
foreach(name core wire proto)
  foreach(property INTERFACE_INCLUDE_DIRECTORIES INTERFACE_SYSTEM_INCLUDE_DIRECTORIES)
    get_target_property(folders farfield_${name} ${property})
    if(folders)
      set_target_properties(farfield_${name} PROPERTIES ${property} "$<BUILD_INTERFACE:${folders}>")
    endif()
  endforeach()
endforeach()
foreach(name core wire proto client)
  set_target_properties(farfield_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS farfield_${name} EXPORT farfield-targets
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endforeach()
install(DIRECTORY cpp/include/farfield TYPE INCLUDE)
install(DIRECTORY ${PROJECT_BINARY_DIR}/proto/farfield TYPE INCLUDE FILES_MATCHING PATTERN "*.pb.h")

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/farfield)
write_basic_package_version_file(farfield-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT farfield-targets NAMESPACE Farfield:: DESTINATION ${package_folder})
install(FILES cpp/farfield-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/farfield-config-version.cmake
        DESTINATION ${package_folder})
