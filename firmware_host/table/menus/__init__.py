"""Every menu, and spelling a name."""
