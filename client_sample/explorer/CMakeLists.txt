find_program(FARFIELD_NODE node REQUIRED)
find_program(FARFIELD_NPM npm REQUIRED)

cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH workspace)
set(packages ${workspace}/node_modules/.package-lock.json)
add_custom_command(
  OUTPUT ${packages}
  COMMAND ${FARFIELD_NPM} ci --ignore-scripts --loglevel=error
  DEPENDS ${workspace}/package-lock.json
  WORKING_DIRECTORY ${workspace}
  COMMENT "Installing the explorer's npm packages")

# Where the server looks for it, from its own program.
cmake_path(SET page NORMALIZE ${PROJECT_BINARY_DIR}/bin/${FARFIELD_DATA_FROM_BIN}/explorer.html)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/* ${PROJECT_SOURCE_DIR}/proto/*.proto)
file(GLOB library_sources CONFIGURE_DEPENDS ${workspace}/typescript/src/*.ts
     ${workspace}/typescript/src/generators/*.ts)
# If scripts/build-libraries has made it, the page can generate for itself.
file(GLOB wasm CONFIGURE_DEPENDS ${PROJECT_BINARY_DIR}/lib/farfield-generate.wasm)
add_custom_command(
  OUTPUT ${page}
  COMMAND ${FARFIELD_NPM} run --silent build --workspace typescript
  COMMAND ${FARFIELD_NODE} explorer/build.js ${page} ${wasm}
  DEPENDS ${packages} ${sources} ${library_sources} ${wasm} build.js
  WORKING_DIRECTORY ${workspace}
  COMMENT "Building the TypeScript library and the explorer")
add_custom_target(explorer ALL DEPENDS ${page})
install(FILES ${page} DESTINATION ${CMAKE_INSTALL_DATADIR}/farfield COMPONENT programs)
