"""The flow of an evening: button edges and the time go in, a View comes out. No I/O."""
