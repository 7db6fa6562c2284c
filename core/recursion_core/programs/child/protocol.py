"""What the child and its parent agree on.

A run is logged as tables, and a stream of 32-bit numbers that refer to them. In the stream a
value is a *reference*: a number that is not negative is that integer, and any other is the entry
`~number` of the table of values. The stream holds three kinds of record:

    SPLICE  object, its length, start, cells removed, cells added, the cells
    LATE    depth, row                  the variables of a waiting frame have changed
    a step  FIRST_STEP + 2 * site + (1 if a row follows), what its kind adds, row

A row has a reference for each variable of the function. A step that enters a frame adds the span
that its caller waits at, and the number of the call. One that leaves it, or raises, adds a value.
"""

FILENAME = "<your code>"

SPLICE, LATE, FIRST_STEP = range(3)
NONE, FALSE, TRUE, UNSET, GLOBALS = range(-1, -6, -1)  # The first entries of the table of values.
WHOLE = 2**31 - 1  # As "cells removed": nothing is kept of the version before.

ENTERING = ("call", "resume", "recall")  # A recall is a cache hit, which makes no frame.
LEAVING = ("return", "yield", "recalled", "unwind")
TABLES = ("values", "shapes", "functions", "sites", "spans", "output", "strokes", "notes", "growth")

MOST_STEPS = 1_200_000
MOST_DEPTH = 1_000  # Unless the program raises Python's limit,
HIGHEST_DEPTH = 20_000  # which it may do this far.
MOST_OUTPUT = 200_000  # Characters.
MOST_ITEMS = 10_000  # That are recorded of one list, string or the like.
MOST_LOG_BYTES = 48_000_000
MOST_MEMORY = 400_000_000
MOST_SECONDS = 6  # The rest of ten is for preparing the picture.
