# Sets FARFIELD_WITH_GENERATE, _CLIENT, _LOCAL and _PROGRAMS from FARFIELD_PARTS. A part that is left
# out has no targets, and its dependencies are not looked for.

set(parts generate client)
if(PROJECT_IS_TOP_LEVEL)
  set(parts programs)
endif()
set(FARFIELD_PARTS ${parts} CACHE STRING
    "Some of: generate; client; local, which has both; programs, which is everything")

foreach(part GENERATE CLIENT LOCAL PROGRAMS)
  set(FARFIELD_WITH_${part} OFF)
endforeach()
set(brought_by_generate GENERATE)
set(brought_by_client CLIENT)
set(brought_by_local GENERATE CLIENT LOCAL)
set(brought_by_programs GENERATE CLIENT LOCAL PROGRAMS)
foreach(asked ${FARFIELD_PARTS})
  if(NOT brought_by_${asked})
    message(FATAL_ERROR "FARFIELD_PARTS has \"${asked}\", which is not one of generate, client, "
                        "local and programs")
  endif()
  foreach(part ${brought_by_${asked}})
    set(FARFIELD_WITH_${part} ON)
  endforeach()
endforeach()
