"""The ways to draw each demo, one folder a topic. No widgets."""
