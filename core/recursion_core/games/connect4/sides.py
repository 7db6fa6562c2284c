"""What the players are called."""

SIDES = ("Red", "Yellow")  # By FIRST and SECOND.
