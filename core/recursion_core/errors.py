"""The two ways in which work stops without anything being wrong with the program."""


class InputError(ValueError):
    """The user's input cannot be used. The message is one sentence naming cause and place."""


class Cancelled(Exception):
    """Nobody wants the result any more."""
