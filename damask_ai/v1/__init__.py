"""The messages and stubs of the gRPC service, generated from `protos/` at build time."""
