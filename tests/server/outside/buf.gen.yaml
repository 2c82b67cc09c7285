version: v2
plugins:
  - local: protoc-gen-py
    out: python
  - local: protoc-gen-connectrpc
    out: python
  - local: protoc-gen-es
    out: js
    opt: [target=js, import_extension=js]
