"""Records anybody's Python in a child process, and plays the recording without running anything.

source ──running.run_program──▶ Scene ──demo.ProgramDemo──▶ trace.ProgramTrace ──[step]──▶ Moment

Pictures read `Moment` and `ProgramTrace` (trace.py) and the values in them (values.py).
The demo also has `repeats` (repeats.py) and `growth` (growth.py); `waiting.working(frame)` gives
the expression that a frame waits in, with its results so far.
"""
