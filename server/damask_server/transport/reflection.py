"""Server reflection. grpcio has only `v1alpha`, and `v1` is the same protocol under another name."""

from typing import Any, Final

from google.protobuf import descriptor_pb2, descriptor_pool
from grpc_reflection.v1alpha import reflection, reflection_pb2

SERVICES: Final = ("grpc.reflection.v1.ServerReflection", reflection.SERVICE_NAME)
Request: Final = reflection_pb2.ServerReflectionRequest


def servicer(*others: str) -> Any:
    """It serves both versions, and lists them and the `others`."""
    file = descriptor_pb2.FileDescriptorProto.FromString(reflection_pb2.DESCRIPTOR.serialized_pb)
    file.name, file.package = (name.replace("v1alpha", "v1") for name in (file.name, file.package))
    file.ClearField("options")
    for field in (field for message in file.message_type for field in message.field if field.type_name):
        field.type_name = field.type_name.replace("v1alpha", "v1")
    for method in file.service[0].method:
        method.input_type = method.input_type.replace("v1alpha", "v1")
        method.output_type = method.output_type.replace("v1alpha", "v1")
    descriptor_pool.Default().Add(file)
    return reflection.aio.ReflectionServicer([*others, *SERVICES])
