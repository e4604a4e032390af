# find_package(Farfield COMPONENTS ...) takes generate, client, and local, which has both. With no
# components it gives the first two, or the one of them that is installed.

include(CMakeFindDependencyMacro)

set(_farfield_parts ${${CMAKE_FIND_PACKAGE_NAME}_FIND_COMPONENTS})
set(_farfield_targets ${CMAKE_CURRENT_LIST_DIR}/farfield-targets)
foreach(_farfield_part ${_farfield_parts})
  if(NOT EXISTS ${_farfield_targets}-${_farfield_part}.cmake)
    set(${CMAKE_FIND_PACKAGE_NAME}_NOT_FOUND_MESSAGE "It has no component \"${_farfield_part}\".")
    set(${CMAKE_FIND_PACKAGE_NAME}_FOUND FALSE)
    return()
  endif()
endforeach()
if(NOT _farfield_parts OR local IN_LIST _farfield_parts)
  foreach(_farfield_part generate client)
    if(EXISTS ${_farfield_targets}-${_farfield_part}.cmake)
      list(APPEND _farfield_parts ${_farfield_part})
    endif()
  endforeach()
endif()

find_dependency(fmt)
find_dependency(hwy)
include(${_farfield_targets}-core.cmake)

if(generate IN_LIST _farfield_parts)
  include(${_farfield_targets}-generate.cmake)
endif()

if(client IN_LIST _farfield_parts)
  find_dependency(OpenSSL)
  include(${CMAKE_CURRENT_LIST_DIR}/find_protobuf.cmake)
  find_dependency(Threads)
  include(${_farfield_targets}-client.cmake)
endif()

if(local IN_LIST _farfield_parts)
  include(${CMAKE_CURRENT_LIST_DIR}/find_for_local.cmake)
  include(${_farfield_targets}-local.cmake)
endif()
