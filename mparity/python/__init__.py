"""Running ports in a worker process, which gets inputs only and sends back bounded data."""
