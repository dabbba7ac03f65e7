"""Every game that the box plays: the door that they all come in by, and a room or a file each."""
