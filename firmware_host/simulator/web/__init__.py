"""The box in a browser. Needs the web extra."""
