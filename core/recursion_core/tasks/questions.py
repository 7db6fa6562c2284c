"""Questions as tasks: the lecturer's own, and Predict's where a demo has no whole task."""

from itertools import islice
from typing import Any

from recursion_core.lessons.lesson import Slide
from recursion_core.lessons.markdown import parse, plain_text
from recursion_core.tasks.task import Blank, Still, Task, code_of
from recursion_core.tracing import Recording
from recursion_core.tracing.route import Route, Stop
from recursion_core.words import one_line, shortened, unbroken

_QUESTIONS_LOOKED_AT = 500
_MOST_LINES = 30


def own_question(slide: Slide, heading: str) -> Task:
    """The heading says what a question such as "Why?" is about."""
    assert slide.question
    prompt = one_line(plain_text(parse(slide.question.prompt)))
    # The notes are for the lecturer alone, so no task holds them.
    bare = Slide(heading=heading, question=slide.question, images=slide.images)
    return Task(title=shortened(prompt, 60), statement="", question=bare)


def predict_question(slide: Slide, recording: Recording[Any]) -> Task | None:
    """The one from the middle of the slide. A second picture would give away the first's answer."""
    steps = slide.steps((recording,))
    route = Route((recording,), steps, predict=True, asked=slide.asked_steps(recording))
    found = list(islice(route.questions(steps[0], steps[-1]), _QUESTIONS_LOOKED_AT))
    if not found:
        return None
    step, question = found[len(found) // 2]
    choices = "   ".join(unbroken(f"○ {choice.label}") for choice in question.choices)
    opening = recording.demo.introduction()
    asked, answered = Stop(step, asked=question), Stop(question.revealed_at, answered=question)
    is_hidden = recording.scene.options.get("puzzle") or len(recording.listing.lines) > _MOST_LINES
    code = () if is_hidden else (code_of(recording),)
    return Task(
        title=f"Predict the next step: {recording.title}",
        statement=(
            f"{'' if opening.endswith('?') else opening + ' '}"
            f"The picture shows {recording.title} part of the way through. "
            f"{question.prompt}\n{choices}"
        ),
        figures=(Still(recording.scene, slide.view.stage, asked, answered), *code),
        blanks=(Blank("Answer:", question.answer.label), Blank("Why?", question.why, 2)),
    )
