import random
from functools import partial

import pytest

from recursion_desktop.workspace.queue import InputQueue


@pytest.mark.parametrize("seed", range(50))
def test_actions_and_their_parts_run_in_the_order_given_however_they_are_held_up(seed):
    """Each action is a tree of parts, so the right order is the trees' preorder."""
    chance, done, busy = random.Random(seed), [], []
    queue = InputQueue(lambda: bool(busy))

    def parts(name):
        return [f"{name}.{n}" for n in range(random.Random(f"{seed}{name}").randrange(3))]

    def act(name):
        done.append(name)
        if chance.random() < 0.5:
            busy.append(name)
        for part in parts(name) if len(name) < 6 else ():
            queue.submit(partial(act, part))

    def preorder(name):
        below = parts(name) if len(name) < 6 else ()
        return [name, *(each for part in below for each in preorder(part))]

    for name in "abcdef":
        queue.submit(partial(act, name))
        if chance.random() < 0.5:
            busy.clear()  # New input may come before the queue hears of it.
    while not queue.is_empty:
        busy.clear()
        queue.run_due()
    assert done == [each for name in "abcdef" for each in preorder(name)]


def test_input_that_is_ready_still_waits_behind_input_that_is_not():
    queue, done, replied = InputQueue(), [], []
    queue.submit(partial(done.append, "move"), lambda: bool(replied))
    queue.submit(partial(done.append, "undo"))
    assert done == []
    replied.append(True)
    queue.run_due()
    assert done == ["move", "undo"]


def test_only_the_latest_expendable_actions_are_dropped():
    busy, done = [True], []
    queue = InputQueue(lambda: bool(busy))
    for name, expendable in (("step", True), ("edit", False), ("late step", True)):
        queue.submit(partial(done.append, name), expendable=expendable)
    queue.drop_expendable()
    busy.clear()
    queue.run_due()
    assert done == ["step", "edit"]


def test_an_action_can_clear_the_input_behind_it():
    busy, done = [True], []
    queue = InputQueue(lambda: bool(busy))
    queue.submit(queue.clear)
    queue.submit(partial(done.append, "later"))
    busy.clear()
    queue.run_due()
    assert done == []
