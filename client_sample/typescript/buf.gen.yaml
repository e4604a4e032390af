version: v2
inputs:
  - directory: ../../proto
    exclude_paths: [../../proto/farfield/v1/relay.proto]
plugins:
  - local: protoc-gen-es
    out: src/gen
    opt: [target=ts, import_extension=js]
