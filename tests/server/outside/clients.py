"""The clients by name."""

from contextlib import closing

from connectrpc.protocol import ProtocolType

from tests.server.outside.with_connectrpc import Connectrpc
from tests.server.outside.with_grpcio import Grpcio
from tests.server.outside.with_grpcurl import Grpcurl
from tests.server.outside.with_node import Node

CLIENTS = {
    "grpcio": lambda grpc, http, module: Grpcio(grpc),
    "grpcurl": lambda grpc, http, module: Grpcurl(grpc),
    "grpc-js": lambda grpc, http, module: Node("grpc-js", grpc, module),
    "connect-web": lambda grpc, http, module: Node("connect", http, module),
    "connect-web-grpc-web": lambda grpc, http, module: Node("grpc-web", http, module),
    "connectrpc": lambda grpc, http, module: Connectrpc(f"http://{http}", ProtocolType.CONNECT),
    "connectrpc-grpc-web": lambda grpc, http, module: Connectrpc(f"http://{http}", ProtocolType.GRPC_WEB),
}


def driving(name, server, module):
    """A context that gives a `Driver`. `module` is what `generate` returned."""
    return closing(CLIENTS[name](server.address, f"127.0.0.1:{server.http_port}", module))
