"""The Game Trees tab: hand-made trees and tic-tac-toe."""
