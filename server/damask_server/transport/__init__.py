"""The two ports: gRPC, HTTP, and who may use them. They pass bytes to the workers and read no request."""
