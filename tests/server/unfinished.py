"""Callers that begin a request to a test's own server, and never finish it."""

import socket
import struct
from contextlib import suppress

from h2.connection import H2Connection
from h2.events import ResponseReceived, StreamEnded, StreamReset, TrailersReceived

PATIENCE = 60


class RawGrpc:
    """One HTTP/2 connection, which sends only what it is told to."""

    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=PATIENCE)
        self.statuses, self.ended = {}, set()
        self._h2 = H2Connection()
        self._h2.initiate_connection()

    def begin(self, path):
        stream = self._h2.get_next_available_stream_id()
        target = [(":method", "POST"), (":scheme", "http"), (":authority", "localhost"), (":path", path)]
        self._h2.send_headers(stream, [*target, ("content-type", "application/grpc"), ("te", "trailers")])
        self._flush()
        return stream

    def send(self, stream, data):
        """Returns how much of it the server took before it ended the call."""
        sent = 0
        while sent < len(data) and stream not in self.ended:
            if size := min(self._h2.local_flow_control_window(stream), self._h2.max_outbound_frame_size):
                self._h2.send_data(stream, data[sent : sent + size])
                self._flush()
                sent += size
            else:
                self.listen()
        return min(sent, len(data))

    def listen(self):
        """It takes no reply off the flow-control window, so a stream of replies soon stalls."""
        data = self.socket.recv(1 << 16)
        if not data:
            raise ConnectionResetError
        for event in self._h2.receive_data(data):
            if isinstance(event, ResponseReceived | TrailersReceived) and b"grpc-status" in dict(event.headers):
                self.statuses[event.stream_id] = int(dict(event.headers)[b"grpc-status"])
            if isinstance(event, StreamEnded | StreamReset):
                self.ended.add(event.stream_id)
        self._flush()

    def _flush(self):
        self.socket.sendall(self._h2.data_to_send())


def envelope(message, missing=0):
    """A gRPC message, less its last bytes."""
    return struct.pack(">BI", 0, len(message) + missing) + message


def half_sent_grpc(port, path, count, body=b""):
    client = RawGrpc(port)
    for _ in range(count):
        client.send(client.begin(path), body)
    return client.socket


def half_sent_http(port, data):
    connection = socket.create_connection(("127.0.0.1", port), timeout=PATIENCE)
    with suppress(ConnectionError):
        connection.sendall(data)
    return connection
