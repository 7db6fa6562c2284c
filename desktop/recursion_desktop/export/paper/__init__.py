"""What is printed in black and white, for the handout and the worksheets."""
