"""What students get before the deadline: stubs, data, and a check of their own."""
