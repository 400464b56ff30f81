"""Values as bytes. Pure: no files, no processes, and never a pickle."""
