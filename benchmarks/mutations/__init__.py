"""One-token mistakes in right ports of scripts, and how many of them the verdict catches."""
