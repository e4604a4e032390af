# Debian's own Python, which is the one that sees python3-protobuf.
set(FARFIELD_PYTHON /usr/bin/python3 CACHE FILEPATH "The Python that runs the end-to-end tests")

set(python_out ${CMAKE_CURRENT_BINARY_DIR}/python)
file(GLOB protos CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/proto/farfield/v1/*.proto)
add_custom_command(
  OUTPUT ${python_out}/farfield/v1/stream_pb2.py
  COMMAND ${CMAKE_COMMAND} -E make_directory ${python_out}
  COMMAND protobuf::protoc -I ${PROJECT_SOURCE_DIR}/proto --python_out=${python_out} ${protos}
  DEPENDS ${protos})
add_custom_target(farfield_python ALL DEPENDS ${python_out}/farfield/v1/stream_pb2.py)

# A real OpenID provider, to sign in with.
find_program(FARFIELD_NPM npm REQUIRED)
set(provider ${CMAKE_CURRENT_BINARY_DIR}/provider)
add_custom_command(
  OUTPUT ${provider}/provider.js
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/provider ${provider}
  COMMAND ${FARFIELD_NPM} ci --prefix ${provider} --ignore-scripts --loglevel=error
  DEPENDS provider/package-lock.json provider/provider.js)
add_custom_target(farfield_provider ALL DEPENDS ${provider}/provider.js)

set(environment PYTHONPATH=${python_out} PYTHONDONTWRITEBYTECODE=1 PYTHONUTF8=1
                FARFIELD_BUILD=${PROJECT_BINARY_DIR} FARFIELD_CMAKE=${CMAKE_COMMAND}
                CXX=${CMAKE_CXX_COMPILER})
if(FARFIELD_SANITIZE)
  # For the game that links the installed library.
  list(JOIN sanitizer_flags " " flags)
  list(APPEND environment "CXXFLAGS=${flags}")
endif()

# These use the Python package, and the helpers of two other folders.
set(folders client_sample/python tests/endurance tests/neighbours)
list(TRANSFORM folders PREPEND ${PROJECT_SOURCE_DIR}/)
list(JOIN folders : path)
list(TRANSFORM environment REPLACE ^PYTHONPATH=.* PYTHONPATH=${path}
     OUTPUT_VARIABLE endurance_environment)

# Each test method is a test of ctest's own, so that they are listed and run side by side.
file(GLOB files CONFIGURE_DEPENDS *_test.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
foreach(file ${files})
  get_filename_component(module ${file} NAME_WE)
  file(STRINGS ${file} lines REGEX "^(class |    def test_)")
  foreach(line ${lines})
    if(line MATCHES "^class ([A-Za-z0-9_]+)")
      set(class ${CMAKE_MATCH_1})
    elseif(line MATCHES "def test_([A-Za-z0-9_]+)")
      set(name e2e.${class}.${CMAKE_MATCH_1})
      add_test(NAME ${name}
               COMMAND ${FARFIELD_PYTHON} -m unittest ${module}.${class}.test_${CMAKE_MATCH_1}
               WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
      set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}"
                                              TIMEOUT ${FARFIELD_TEST_SECONDS})
      if(class MATCHES "^(Cluster|CutOff|Economy|Endurance)$")
        set_tests_properties(${name} PROPERTIES ENVIRONMENT "${endurance_environment}")
      endif()
    endif()
  endforeach()
endforeach()

if(FARFIELD_SANITIZE MATCHES undefined)
  # UBSan opens a pipe to check an object's type, and calls the object invalid when it cannot.
  set_tests_properties(e2e.Limits.running_out_of_file_descriptors_stops_nothing
                       PROPERTIES DISABLED ON)
endif()
