"""SVG that the page and the paper kit share."""
