# Farfield::generate and Farfield::generate_shared: each is one file, with every generator in it.

set(objects $<TARGET_OBJECTS:farfield_core> $<TARGET_OBJECTS:farfield_generate>
            $<TARGET_OBJECTS:farfield_encode> $<TARGET_OBJECTS:farfield_library>)
foreach(layer scatter names galaxy system terrain game nature settlements planet)
  list(APPEND objects $<TARGET_OBJECTS:farfield_generate_${layer}>)
endforeach()
target_include_directories(farfield_library PUBLIC include)

add_library(farfield-generate STATIC ${objects})
add_library(farfield-generate-shared SHARED ${objects})
add_library(Farfield::generate ALIAS farfield-generate)
add_library(Farfield::generate_shared ALIAS farfield-generate-shared)
foreach(name farfield-generate farfield-generate-shared)
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  target_link_libraries(${name} PRIVATE hwy::hwy fmt::fmt)
  set_target_properties(
    ${name} PROPERTIES OUTPUT_NAME farfield-generate LINKER_LANGUAGE CXX
                       ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
                       LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
endforeach()
# A game's own copies of fmt or Highway must not meet ours.
target_link_options(farfield-generate-shared PRIVATE
                    -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
