"""From a folder or a download to each student's files."""
