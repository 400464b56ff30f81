"""A student's code, read but never run: its parts, its names, and what each function needs."""
