"""What stages share: the canvas, trees, graphs and charts. No widgets."""
