"""What the class sees at one stop, and how it is laid out and painted."""
