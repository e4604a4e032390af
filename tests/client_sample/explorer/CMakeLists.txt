# The TypeScript library's tests and the explorer's, which drive Chromium. Each file is one test.
file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/client_sample/*/test/*.test.js)
foreach(file ${files})
  string(REGEX REPLACE ".*/(.+)/test/(.+)\\.test\\.js" "\\1.\\2" name ${file})
  add_test(NAME web.${name} COMMAND ${FARFIELD_NODE} ${file})
  set_tests_properties(web.${name} PROPERTIES ENVIRONMENT FARFIELD_BUILD=${PROJECT_BINARY_DIR}
                       TIMEOUT ${FARFIELD_TEST_SECONDS})
  # Chromium draws in software, on every core that it finds. Installing mostly waits for npm.
  # They go one at a time, so they start first and the other tests run beside them.
  if(NOT name STREQUAL typescript.package)
    set_tests_properties(web.${name} PROPERTIES RESOURCE_LOCK chromium COST 1000)
  endif()
endforeach()
