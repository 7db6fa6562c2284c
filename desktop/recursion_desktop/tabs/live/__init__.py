"""What Connect 4 and tic-tac-toe share: a game played live against the computer."""
