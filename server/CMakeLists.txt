# Each library includes only those above it.
farfield_library(core hwy::hwy fmt::fmt)
farfield_library(galaxy farfield_core)
farfield_library(system farfield_galaxy)
farfield_library(surface farfield_core)
# With -march=native, GCC 12 fuses the two halves of a rotation in spite of -ffp-contract=off.
foreach(generator core galaxy system surface)
  target_compile_options(farfield_${generator}
                         PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
  if(FARFIELD_SANITIZE MATCHES fuzzer)
    target_compile_options(farfield_${generator} PRIVATE -O1)
  endif()
endforeach()
if(FARFIELD_SANITIZE MATCHES fuzzer)
  # Clang takes over ten minutes to instrument some of this vector code. The asan preset covers it.
  set_source_files_properties(
    core/candidates.cc core/close_pairs.cc core/interference.cc core/interference_pairs.cc
    galaxy/density.cc galaxy/march.cc galaxy/star_draw.cc surface/fields.cc
    PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
endif()
farfield_library(wire farfield_core farfield_proto)
farfield_library(text farfield_galaxy)
target_link_libraries(farfield_text PRIVATE absl::strings PkgConfig::UTF8PROC)
farfield_library(formats farfield_text farfield_surface farfield_wire farfield_system PNG::PNG PkgConfig::STB Boost::headers)
target_link_libraries(farfield_formats PRIVATE absl::strings nlohmann_json::nlohmann_json
                      pugixml::pugixml ZLIB::ZLIB PkgConfig::ZSTD)
set_source_files_properties(formats/canvas.cc PROPERTIES OBJECT_DEPENDS ${FARFIELD_FONT}
                            COMPILE_DEFINITIONS FARFIELD_FONT="${FARFIELD_FONT}")
farfield_library(edits farfield_text farfield_wire farfield_system SQLiteCpp SQLite::SQLite3 spdlog::spdlog
                 Threads::Threads)
target_link_libraries(farfield_edits PRIVATE PostgreSQL::PostgreSQL)
farfield_library(world farfield_formats farfield_edits tomlplusplus::tomlplusplus)
farfield_library(accounts farfield_core absl::flat_hash_map spdlog::spdlog Threads::Threads)
if(FARFIELD_SANITIZE)
  target_compile_definitions(farfield_accounts PRIVATE FARFIELD_SANITIZED)
endif()
farfield_library(stream farfield_world farfield_accounts absl::btree absl::flat_hash_set
                 absl::hash absl::inlined_vector)
farfield_library(import farfield_world)
target_link_libraries(farfield_import PRIVATE absl::flat_hash_map absl::strings
                      nlohmann_json::nlohmann_json)
farfield_library(net farfield_stream Boost::headers Boost::url)
target_link_libraries(farfield_net PRIVATE absl::strings cpp-jwt::cpp-jwt prometheus-cpp::core
                      PkgConfig::RHONABWY CURL::libcurl)
farfield_embed(farfield_net ProtocolDescriptors ${PROJECT_BINARY_DIR}/proto/descriptors.pb)
add_dependencies(farfield_net farfield_descriptors)
set_source_files_properties(net/api.cc net/openapi.cc PROPERTIES
                            COMPILE_DEFINITIONS FARFIELD_VERSION="${PROJECT_VERSION}")
file(RELATIVE_PATH data_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/farfield)
set(FARFIELD_DATA_FROM_BIN ${data_from_bin} PARENT_SCOPE)
set_source_files_properties(net/service_routes.cc PROPERTIES
                            COMPILE_DEFINITIONS FARFIELD_DATA_FROM_BIN="${data_from_bin}")
# What the command lines of farfield and farfield-client share.
farfield_library(flags farfield_wire CLI11::CLI11)
farfield_library(cli farfield_net farfield_import farfield_flags farfield_client)
target_link_libraries(farfield_cli PRIVATE absl::time)

farfield_precompile(farfield_formats)
farfield_precompile(farfield_edits <spdlog/spdlog.h>)
farfield_precompile(farfield_world)
farfield_precompile(farfield_import)
farfield_precompile(farfield_stream <spdlog/spdlog.h>)
farfield_precompile(farfield_net <spdlog/spdlog.h>)
farfield_precompile(farfield_cli <spdlog/spdlog.h>)

add_executable(farfield cli/main.cc)
target_link_libraries(farfield PRIVATE farfield_cli)
target_compile_definitions(farfield PRIVATE FARFIELD_VERSION="${PROJECT_VERSION}")
install(TARGETS farfield COMPONENT programs)
farfield_unoptimised(cli/main.cc)
