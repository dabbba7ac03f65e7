"""What is changed on the box or the page, laid over the settings file."""
