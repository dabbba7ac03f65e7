"""From a file as people save it to values of the right types."""
