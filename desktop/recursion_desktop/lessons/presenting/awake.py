"""Keeps the screen from dimming or locking in the middle of a lecture."""

import logging
import threading

_log = logging.getLogger(__name__)


class StayAwake:
    """Asking the system can take seconds, so a thread asks, and holds the request until told."""

    def __init__(self) -> None:
        self._release: threading.Event | None = None

    def set_on(self, on: bool) -> None:
        if self._release:
            self._release.set()
        self._release = threading.Event() if on else None
        if self._release:
            threading.Thread(target=_hold, args=(self._release,), daemon=True).start()


def _hold(release: threading.Event) -> None:
    try:
        from wakepy import keep  # Here, so that starting the app does not wait for it.

        with keep.presenting(on_fail="pass"):
            release.wait()
    except Exception:  # The class can do nothing about it, so it is not shown.
        _log.info("The screen could not be kept awake.", exc_info=True)
