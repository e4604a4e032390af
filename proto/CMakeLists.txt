file(GLOB protos CONFIGURE_DEPENDS farfield/v1/*.proto)
add_library(farfield_proto STATIC ${protos})
protobuf_generate(TARGET farfield_proto)
target_include_directories(farfield_proto SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(farfield_proto PUBLIC protobuf::libprotobuf)
target_compile_options(farfield_proto PRIVATE -w)

# The compiled descriptors lack the comments, which the OpenAPI document quotes.
add_custom_command(
  OUTPUT descriptors.pb
  COMMAND protobuf::protoc -I ${CMAKE_CURRENT_SOURCE_DIR} --include_source_info
          --descriptor_set_out=descriptors.pb ${protos}
  DEPENDS ${protos})
add_custom_target(farfield_descriptors DEPENDS descriptors.pb)
