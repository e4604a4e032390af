# `cpack` in the build folder makes two Debian packages: farfield, and farfield-dev for games.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME farfield)
set(CPACK_PACKAGE_CONTACT "The Farfield maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "A server for endless game worlds")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_NAME farfield)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME farfield-dev)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS "libfmt-dev, libhwy-dev, libprotobuf-dev, libssl-dev")
# Only Farfield::local needs these.
string(JOIN ", " CPACK_DEBIAN_DEVELOPMENT_PACKAGE_RECOMMENDS
       libabsl-dev libcurl4-openssl-dev libpng-dev librhonabwy-dev libspdlog-dev libsqlite3-dev
       libsqlitecpp-dev libstb-dev libtomlplusplus-dev libutf8proc-dev pkg-config zlib1g-dev)
include(CPack)
