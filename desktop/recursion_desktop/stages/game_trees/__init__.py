"""The pictures of hand-made trees and tic-tac-toe."""
