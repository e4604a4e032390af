# The C# library's tests. scripts/check-csharp has those of its packages, its sample and the engines.
set(dotnet ${PROJECT_SOURCE_DIR}/scripts/dotnet)
add_test(NAME csharp.library COMMAND ${dotnet} test ${CMAKE_CURRENT_SOURCE_DIR}/Farfield.Tests)
add_test(NAME csharp.compiles_for_netstandard
         COMMAND ${dotnet} build ${PROJECT_SOURCE_DIR}/client_sample/csharp/Farfield
                 --framework netstandard2.1 -p:RunAnalyzers=false)
set_tests_properties(
  csharp.library csharp.compiles_for_netstandard
  PROPERTIES TIMEOUT ${FARFIELD_TEST_SECONDS} SKIP_RETURN_CODE 77 RESOURCE_LOCK dotnet ENVIRONMENT
             "FARFIELD_BUILD=${PROJECT_BINARY_DIR};LD_LIBRARY_PATH=${PROJECT_BINARY_DIR}/lib")
