"""The software inside tablebox. docs/architecture.md is the map."""
