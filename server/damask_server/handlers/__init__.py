"""What a worker does with a request, from its bytes to the bytes of its reply."""
