import threading
import time

from driving import settle, wait_until
from recursion_core.errors import InputError
from recursion_desktop.workspace.failures import describe_failure
from recursion_desktop.workspace.jobs import Jobs
from recursion_desktop.workspace.settings import data_folder


def test_a_job_runs_off_the_gui_thread_and_is_delivered_on_it():
    jobs, seen = Jobs(), []
    jobs.start(
        lambda _: threading.get_ident(), lambda ran: seen.extend([ran, threading.get_ident()])
    )
    settle()
    assert seen[0] != seen[1] == threading.get_ident()


def test_a_late_result_never_overwrites_a_newer_one():
    jobs, results, release = Jobs(), [], threading.Event()
    jobs.start(lambda _: release.wait(30) and "old", results.append)  # It ignores cancellation.
    jobs.start(lambda _: "new", results.append)
    wait_until(lambda: results)
    release.set()
    settle()
    assert results == ["new"]


def test_cancelling_stops_the_job_and_delivers_nothing():
    jobs, results, reports = Jobs(), [], []
    jobs.reported.connect(lambda text, fraction: reports.append((text, fraction)))

    def endless(progress):
        while True:
            progress.report("Going", 0.5)
            time.sleep(0.001)

    jobs.start(endless, results.append)
    wait_until(lambda: reports)
    jobs.cancel()
    settle()
    assert (reports[0], results, jobs.busy) == (("Going", 0.5), [], False)


def test_an_unexpected_failure_is_one_line_and_is_logged(caplog):
    jobs, lines = Jobs(), []
    jobs.failed.connect(lambda error: lines.append(describe_failure(error)))
    jobs.start(lambda _: 1 / 0, print)
    settle()
    assert "ZeroDivisionError" in lines[0]
    assert "Traceback" in (data_folder() / "log.txt").read_text("utf-8")
    caplog.clear()
    assert describe_failure(InputError("Item 2 is odd.")) == "Item 2 is odd."
    assert not caplog.records
