"""What is asked of the operating system: scratch folders, limits, and safe writes."""
