# scripts/install-packages installs these on Debian 12. farfield-config.cmake has those that a game
# needs of an installed Farfield.

find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_path(FARFIELD_XXHASH_HEADERS xxhash.h REQUIRED)

if(FARFIELD_WITH_GENERATE)
  find_path(FARFIELD_PROTOZERO_HEADERS protozero/pbf_writer.hpp REQUIRED)
endif()

if(FARFIELD_WITH_CLIENT)
  find_package(Boost 1.81 CONFIG REQUIRED)
  find_package(OpenSSL REQUIRED)
  include(${CMAKE_CURRENT_LIST_DIR}/find_protobuf.cmake)
  find_package(Threads REQUIRED)
endif()

if(FARFIELD_WITH_LOCAL)
  include(${CMAKE_CURRENT_LIST_DIR}/find_for_local.cmake)
  find_package(cpp-jwt REQUIRED)
  find_package(nlohmann_json REQUIRED)
  find_file(FARFIELD_FONT DejaVuSans.ttf PATHS /usr/share/fonts
            PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts TTF
            DOC "The TrueType font that is built into the program, for pictures" REQUIRED)
endif()

if(FARFIELD_WITH_PROGRAMS)
  find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS url)
  find_package(CLI11 REQUIRED)
  find_package(PostgreSQL REQUIRED)
  find_package(prometheus-cpp REQUIRED)
  find_package(pugixml REQUIRED)
  pkg_check_modules(NATS REQUIRED IMPORTED_TARGET libnats)
  pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)
endif()
