# What Farfield::local links besides the client's libraries: to build it, and once it is installed.

find_package(absl REQUIRED)
find_package(CURL REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(PNG REQUIRED)
find_package(spdlog REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(RHONABWY REQUIRED IMPORTED_TARGET librhonabwy)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)
