"""The worker processes, and the queue through which calls reach them."""
