# The Python package's tests, which share the end-to-end tests' harness. Each class is one test.
set(environment
    PYTHONPATH=${PROJECT_SOURCE_DIR}/client_sample/python:${PROJECT_SOURCE_DIR}/tests/e2e
    PYTHONDONTWRITEBYTECODE=1 PYTHONUTF8=1 FARFIELD_BUILD=${PROJECT_BINARY_DIR}
    FARFIELD_LIBRARY=${PROJECT_BINARY_DIR}/lib/libfarfield-generate.so)

file(GLOB files CONFIGURE_DEPENDS *_test.py)
if(FARFIELD_SANITIZE)
  # Python cannot load a library that was built with a sanitizer.
  list(FILTER files EXCLUDE REGEX "/(generating|install|world)_test.py$")
endif()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
foreach(file ${files})
  get_filename_component(module ${file} NAME_WE)
  string(REPLACE _test "" topic ${module})
  file(STRINGS ${file} lines REGEX "^class .*Test(Case)?\\):$")
  foreach(line ${lines})
    string(REGEX REPLACE "^class ([A-Za-z0-9]+).*" "\\1" class ${line})
    add_test(NAME python.${topic}.${class} COMMAND ${FARFIELD_PYTHON} -m unittest ${module}.${class}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(python.${topic}.${class} PROPERTIES ENVIRONMENT "${environment}"
                                                             TIMEOUT ${FARFIELD_TEST_SECONDS})
  endforeach()
endforeach()
