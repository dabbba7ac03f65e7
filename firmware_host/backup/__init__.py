"""The whole box in one zip file: making it, checking it, and putting it back."""
