"""What the solver adds to a live game: hints, the analysis and the review.

A move is always shown first on the plain stage. A stage that needs the solver takes its place
when it is ready, so the game never waits for one, even while the solver is being compiled.
"""

from functools import partial

from PySide6.QtCore import QObject

from recursion_core.games.connect4.opponents import Decision, as_verb, perfect_decision
from recursion_core.games.connect4.position import EMPTY, SIDES
from recursion_core.games.live import GameOptions, Move
from recursion_core.tracing import Caption, Tone
from recursion_desktop.stages.connect4.game_stage import AnalysisStage, GameStage
from recursion_desktop.stages.connect4.review_stage import ReviewStage
from recursion_desktop.stages.prepared import PreparedScene
from recursion_desktop.tabs.live.choices import Action
from recursion_desktop.tabs.live.tab import LiveGameTab
from recursion_desktop.widgets.notices import BusyPill
from recursion_desktop.workspace.jobs import Jobs


class Advice(QObject):
    def __init__(self, tab: LiveGameTab) -> None:
        super().__init__(tab)
        self._tab = tab
        self._analysing = False
        self._explained: tuple[GameOptions, int] | None = None  # A game, and a move of Perfect's.
        self._reviewed: GameOptions | None = None
        self._coming: str | None = None  # The stage that is being prepared.
        self._hinted: int | None = None  # The position for which a hint is being found.
        self._hints = Jobs(self)
        BusyPill(self._hints, over=tab.playback)
        # The arrow keys wait for the tab's own jobs, so the first, slow load has a job of its own.
        self._has_solver = False
        self._solver = Jobs(self)
        self.loading_pill = BusyPill(self._solver, over=tab.playback)
        for jobs in (self._hints, self._solver):
            jobs.failed.connect(tab.notice.report)
        tab.jobs.busy_changed.connect(self._forget_stage)
        for jobs in (tab.jobs, self._solver):
            jobs.cancelled.connect(self._give_up)
            jobs.failed.connect(self._give_up)
        for signal in (tab.player.changed, tab.player.glided, tab.shown):
            signal.connect(self._follow)

    def actions(self) -> list[Action]:
        tab = self._tab
        if self._reviewed == tab.game:
            stage = tab.playback.prepared[0].stage
            lost = isinstance(stage, ReviewStage) and stage.review.losing_move
            seek = [Action("Losing move", partial(tab.player.seek, lost.number))] if lost else []
            return [*seek, Action("End review", self.put_away)]
        if tab.game_type.legal(tab.game_type.positions_of(tab.game.moves)[-1]):
            first = Action("Hint", self._ask_for_hint, "The best column, with perfect play")
        else:
            first = Action("Review", self._review, "Who was winning, and the move that lost")
        tip = "How the game ends after each column, with perfect play"
        return [first, Action("Analysis", self._toggle, tip, ticked=self._shows_analysis)]

    def adopt(self, prepared: PreparedScene) -> None:
        """Go on from the stage that a slide shows."""
        self._tab.jobs.cancel()
        self._analysing, self._explained = isinstance(prepared.stage, AnalysisStage), None
        reviews = isinstance(prepared.stage, ReviewStage)
        self._reviewed = prepared.recording.demo.options if reviews else None

    def explain(self, number: int) -> None:
        """Perfect has no search to show: its reasons are the analysis of the position before."""
        self._explained, self._reviewed = (self._tab.game, number), None
        self._tab.rewind(number - 1)

    def put_away(self) -> None:
        self._explained = self._reviewed = None
        self._follow()

    # Stages

    @property
    def _shows_analysis(self) -> bool:
        return self._analysing or self._explained is not None

    def _toggle(self) -> None:
        self._analysing = not self._shows_analysis
        self.put_away()

    def _review(self) -> None:
        self._reviewed = self._tab.game
        self._follow()

    def _follow(self) -> None:
        tab = self._tab
        if self._hints.busy and not (tab.live and tab.position == self._hinted):
            self._hints.cancel()
        if not tab.live or not tab.at_rest:
            return
        if self._reviewed != tab.game:
            self._reviewed = None
        if self._explained and self._explained[0] != tab.game:
            self._explained = None
        wanted = AnalysisStage if self._shows_analysis else GameStage
        name = ReviewStage.name if self._reviewed else wanted.name
        showing = tab.playback.prepared[0].stage.name
        solves = name != GameStage.name
        if solves and not self._has_solver:
            if not self._solver.busy:
                self._solver.start(partial(perfect_decision, EMPTY), self._take_solver)
        elif name != (self._coming or showing) and not (tab.thinking and solves):
            tab.choose_stage(name)
            self._coming = name
        elif showing == AnalysisStage.name and self._explained == (tab.game, tab.played + 1):
            column = tab.game.moves[tab.played]
            text = f"No column beats {column}, so Perfect plays it. The numbers show the best line."
            tab.playback.say(Caption(text, Tone.LOOKING))
        tab.playback.stage_view.update()

    def _take_solver(self, _: Decision) -> None:
        self._has_solver = True
        self._follow()

    def _forget_stage(self) -> None:
        self._coming = None

    def _give_up(self) -> None:
        self._analysing, self._explained, self._reviewed = False, None, None
        self._tab.playback.stage_view.update()

    # Hints

    def _ask_for_hint(self) -> None:
        self._tab.after_reply(self._find_hint)

    def _find_hint(self) -> None:
        self._hinted = position = self._tab.position
        if self._tab.game_type.legal(position):
            self._hints.start(partial(perfect_decision, position), self._give_hint)

    def _give_hint(self, decision: Decision) -> None:
        tab = self._tab
        if tab.live and tab.position == self._hinted:
            side, outcome = SIDES[tab.played % 2], decision.score.outcome
            text = f"Hint: {side}’s best is column {decision.column}, which {as_verb(outcome)}."
            tab.choices.point_at(Move(decision.column))
            tab.playback.say(Caption(text, Tone.LOOKING))
