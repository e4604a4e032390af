# ARCHITECTURE.md says what each folder is for. A folder may include only those that it names here,
# and theirs: scripts/check_layout.py reads this list.
farfield_library(core LINKS hwy::hwy fmt::fmt)
farfield_library(generate/scatter core)
farfield_library(generate/names core)
farfield_library(generate/galaxy generate/scatter generate/names)
farfield_library(generate/system generate/galaxy)
farfield_library(generate/terrain generate/scatter)
farfield_library(generate/game generate/system generate/terrain)
farfield_library(generate/nature generate/game)
farfield_library(generate/settlements generate/terrain generate/names)
farfield_library(generate/planet generate/settlements)
farfield_library(generate generate/nature generate/planet)
farfield_library(search generate/galaxy)
farfield_library(encode generate)
farfield_library(library encode)
target_include_directories(farfield_core SYSTEM PUBLIC ${FARFIELD_XXHASH_HEADERS})

# With -march=native, GCC 12 fuses the two halves of a rotation in spite of -ffp-contract=off.
foreach(generator core generate generate_scatter generate_galaxy generate_system generate_terrain
                  generate_settlements generate_planet generate_names generate_game generate_nature
                  encode library)
  target_compile_options(farfield_${generator}
                         PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
  if(FARFIELD_SANITIZE MATCHES fuzzer)
    target_compile_options(farfield_${generator} PRIVATE -O1)
  endif()
endforeach()
# Their loops over tiles gain from vectors, which at -O2 GCC uses only where they cost nothing.
foreach(tiled generate_terrain generate_settlements)
  target_compile_options(farfield_${tiled} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic>)
endforeach()

if(FARFIELD_WITH_GENERATE)
  target_include_directories(farfield_encode SYSTEM PUBLIC ${FARFIELD_PROTOZERO_HEADERS})
  add_subdirectory(library)
endif()

if(NOT FARFIELD_WITH_CLIENT)
  return()
endif()
farfield_library(wire core LINKS farfield_proto)

if(NOT FARFIELD_WITH_LOCAL)
  return()
endif()
farfield_library(wire/content wire encode)
farfield_library(text wire/content LINKS Boost::headers absl::strings PkgConfig::UTF8PROC
                 ZLIB::ZLIB)
farfield_library(draw/canvas generate/scatter LINKS PNG::PNG PkgConfig::STB ZLIB::ZLIB)
farfield_library(draw/surface draw/canvas generate/planet wire)
farfield_library(settings draw/surface text LINKS tomlplusplus::tomlplusplus)
farfield_library(store text LINKS spdlog::spdlog Threads::Threads)
farfield_library(store/sqlite store LINKS SQLiteCpp SQLite::SQLite3 absl::node_hash_map)
farfield_library(edits store)
farfield_library(world edits search settings LINKS absl::flat_hash_map)
farfield_library(queries world)
farfield_library(access queries LINKS absl::flat_hash_map absl::time cpp-jwt::cpp-jwt
                 PkgConfig::RHONABWY CURL::libcurl)
farfield_library(presence access LINKS absl::flat_hash_set absl::node_hash_map absl::function_ref)
farfield_library(stream/output access LINKS absl::btree)
farfield_library(stream stream/output presence LINKS absl::flat_hash_set absl::hash absl::inlined_vector)
farfield_library(runtime stream)
farfield_library(local runtime store/sqlite)

if(FARFIELD_SANITIZE)
  target_compile_definitions(farfield_access PRIVATE FARFIELD_SANITIZED)
endif()
target_compile_definitions(farfield_draw_canvas PRIVATE FARFIELD_FONT="${FARFIELD_FONT}")
# Jansson, which Rhonabwy brings, and cpp-jwt each have a json_t.
set_source_files_properties(access/public_keys.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# A game sees the client's headers and local.h, and none of the server's.
add_library(Farfield::local ALIAS farfield_local)
target_include_directories(farfield_local PRIVATE local/include)
target_link_libraries(farfield_local PRIVATE farfield_client)
set_target_properties(farfield_local PROPERTIES
  INTERFACE_INCLUDE_DIRECTORIES ${CMAKE_CURRENT_SOURCE_DIR}/local/include
  INTERFACE_LINK_LIBRARIES "farfield_client;$<LINK_ONLY:farfield_runtime>;$<LINK_ONLY:farfield_store_sqlite>")

if(NOT FARFIELD_WITH_PROGRAMS)
  return()
endif()
farfield_library(draw/space draw/canvas search text)
farfield_library(draw/globe draw/canvas LINKS nlohmann_json::nlohmann_json)
farfield_library(tiled draw/surface text
                 LINKS nlohmann_json::nlohmann_json pugixml::pugixml PkgConfig::ZSTD)
farfield_library(store/postgres store LINKS PostgreSQL::PostgreSQL absl::flat_hash_map absl::node_hash_map)
farfield_library(history edits store/sqlite)
farfield_library(maps queries draw/space draw/globe tiled)
farfield_library(import queries LINKS absl::flat_hash_map nlohmann_json::nlohmann_json)
farfield_library(http stream maps LINKS Boost::url)
farfield_library(net http history runtime LINKS prometheus-cpp::core PkgConfig::NATS)
farfield_library(flags wire LINKS CLI11::CLI11)
farfield_library(cli net import flags store/postgres LINKS farfield_client)

farfield_embed(farfield_http ProtocolDescriptors ${PROJECT_BINARY_DIR}/proto/descriptors.pb)
add_dependencies(farfield_http farfield_descriptors)
file(RELATIVE_PATH data_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/farfield)
set(FARFIELD_DATA_FROM_BIN ${data_from_bin} PARENT_SCOPE)
target_compile_definitions(farfield_http PRIVATE FARFIELD_VERSION="${PROJECT_VERSION}"
                           FARFIELD_DATA_FROM_BIN="${data_from_bin}")

add_executable(farfield cli/main.cc)
target_link_libraries(farfield PRIVATE farfield_cli)
target_compile_definitions(farfield PRIVATE FARFIELD_VERSION="${PROJECT_VERSION}")
install(TARGETS farfield COMPONENT programs)
# The linker may keep its copies of std::string's functions, and so it cannot be left unoptimised.
set_source_files_properties(cli/main.cc PROPERTIES COMPILE_OPTIONS -O1)
