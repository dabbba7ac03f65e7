"""The box in a browser: its page, and the server behind it. Needs the web extra."""
