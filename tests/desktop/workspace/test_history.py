from recursion_desktop.workspace.history import MOST_UNDOS, UNDO, History


def undone(history):
    states = [history.current]
    while history.travel(UNDO):
        states.append(history.current)
    return states


def test_slides_do_not_push_the_lecturers_own_input_out():
    history = History("mine")
    for slide in range(2 * MOST_UNDOS):
        history.add(slide, passing=True)
    history.add("edited")
    history.add("another slide", passing=True)
    assert undone(history) == ["another slide", "edited", 2 * MOST_UNDOS - 1, "mine"]


def test_the_stated_number_of_changes_can_be_undone():
    history = History(0)
    for state in range(1, 500):
        history.add(state)
    assert undone(history) == list(range(499, 499 - MOST_UNDOS - 1, -1))
