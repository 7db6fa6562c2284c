"""What the solver adds to a live game: hints, the analysis and the review.

A move is always shown first on the plain stage. A stage that needs the solver takes its place
when it is ready, so the game never waits for one, even while the solver is being compiled.
"""

from functools import partial

from PySide6.QtCore import QObject, Signal

from recursion_core.games.connect4.opponents import Decision, as_verb, perfect_decision
from recursion_core.games.connect4.position import EMPTY, SIDES
from recursion_core.games.live import GameOptions, Move
from recursion_core.tracing import Caption, Tone
from recursion_desktop.stages.connect4.game_stage import AnalysisStage, GameStage
from recursion_desktop.stages.connect4.review_stage import ReviewStage
from recursion_desktop.stages.prepared import PreparedScene
from recursion_desktop.tabs.live.choices import Action
from recursion_desktop.tabs.live.game import LiveGame
from recursion_desktop.tabs.playback_view import PlaybackView
from recursion_desktop.widgets.notices import BusyPill
from recursion_desktop.workspace.jobs import Jobs


class Advice(QObject):
    hinted = Signal(object)  # The Move to point at.

    def __init__(self, game: LiveGame, playback: PlaybackView) -> None:
        super().__init__(game)
        self._game, self._workspace, self._playback = game, game.workspace, playback
        workspace = game.workspace
        self._analysing = False
        self._explained: tuple[GameOptions, int] | None = None  # A game, and a move of Perfect's.
        self._reviewed: GameOptions | None = None
        self._hinted: int | None = None  # The position for which a hint is being found.
        self._hints = Jobs(self)
        BusyPill(self._hints, over=playback)
        # The arrow keys wait for the tab's own jobs, so the first, slow load has a job of its own.
        self._has_solver = False
        self._solver = Jobs(self)
        self.loading_pill = BusyPill(self._solver, over=playback)
        for jobs in (self._hints, self._solver):
            jobs.failed.connect(workspace.failed)
        workspace.slide_coming.connect(self._adopt)
        for jobs in (workspace.jobs, self._solver):
            jobs.cancelled.connect(self._give_up)
            jobs.failed.connect(self._give_up)
        for signal in (workspace.player.changed, workspace.player.glided, workspace.shown):
            signal.connect(self._follow)

    def actions(self) -> list[Action]:
        game = self._game
        if self._reviewed == game.options:
            stage = self._playback.prepared[0].stage
            lost = isinstance(stage, ReviewStage) and stage.review.losing_move
            seek = (
                [Action("Losing move", partial(self._workspace.player.seek, lost.number))]
                if lost
                else []
            )
            return [*seek, Action("End review", self.put_away)]
        if game.rules.legal(game.rules.positions_of(game.options.moves)[-1]):
            tip = "The best column, with perfect play"
            first = Action("Hint", self._ask_for_hint, tip, extra=True)
        else:
            first = Action("Review", self._review, "Who was winning, and the move that lost")
        tip = "How the game ends after each column, with perfect play"
        return [first, Action("Analysis", self._toggle, tip, self._shows_analysis, extra=True)]

    def _adopt(self, first: PreparedScene) -> None:
        """Go on from the stage that a slide shows."""
        self._analysing, self._explained = isinstance(first.stage, AnalysisStage), None
        reviews = isinstance(first.stage, ReviewStage)
        self._reviewed = first.recording.demo.options if reviews else None

    def explain(self, number: int) -> None:
        """Perfect has no search to show: its reasons are the analysis of the position before."""
        self._explained, self._reviewed = (self._game.options, number), None
        self._workspace.player.seek(number - 1)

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
        self._reviewed = self._game.options
        self._follow()

    def _follow(self) -> None:
        game = self._game
        if self._hints.busy and not (game.live and game.position == self._hinted):
            self._hints.cancel()
        if not game.live or not game.at_rest:
            return
        if self._reviewed != game.options:
            self._reviewed = None
        if self._explained and self._explained[0] != game.options:
            self._explained = None
        wanted = AnalysisStage if self._shows_analysis else GameStage
        name = ReviewStage.name if self._reviewed else wanted.name
        showing = self._playback.prepared[0].stage.name
        solves = name != GameStage.name
        if solves and not self._has_solver:
            if not self._solver.busy:
                self._solver.start(partial(perfect_decision, EMPTY), self._take_solver)
        elif name != (self._workspace.input.stage or showing) and not (game.thinking and solves):
            self._workspace.at_once(partial(self._workspace.choose_stage, name))
        elif showing == AnalysisStage.name and self._explained == (game.options, game.played + 1):
            column = game.options.moves[game.played]
            text = f"No column beats {column}, so Perfect plays it. The numbers show the best line."
            self._playback.say(Caption(text, Tone.LOOKING))
        self._playback.stage_view.update()

    def _take_solver(self, _: Decision) -> None:
        self._has_solver = True
        self._follow()

    def _give_up(self) -> None:
        self._analysing, self._explained, self._reviewed = False, None, None
        self._playback.stage_view.update()

    # Hints

    def _ask_for_hint(self) -> None:
        self._game.after_reply(self._find_hint)

    def _find_hint(self) -> None:
        self._hinted = position = self._game.position
        if self._game.rules.legal(position):
            self._hints.start(partial(perfect_decision, position), self._give_hint)

    def _give_hint(self, decision: Decision) -> None:
        game = self._game
        if game.live and game.position == self._hinted:
            side, outcome = SIDES[game.played % 2], decision.score.outcome
            text = f"Hint: {side}’s best is column {decision.column}, which {as_verb(outcome)}."
            self.hinted.emit(Move(decision.column))
            self._playback.say(Caption(text, Tone.LOOKING))
