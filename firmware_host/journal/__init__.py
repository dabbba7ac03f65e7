"""What the box keeps on disk."""
