"""The steps that every part in code takes. Its code has no comments, as those stay in English."""

from dataclasses import dataclass
from random import Random
from textwrap import dedent

from rules_explorer.course.model.function_task import FunctionTask, written
from rules_explorer.course.model.lesson import Code
from rules_explorer.course.model.prose import Words
from rules_kernel.text import _

OPENING = _(
    "## In code\n\nThis part is optional. It needs a little Python: lists, loops and functions. "
    "If you see no code below, tick **Show the code** at the top of the page."
)
SIMULATE = _(
    "### The simulation\n\nRun each cell in turn: click in it, and press Shift+Enter. {about}"
)
EXACT = _(
    "### The exact answer\n\n{about} Compare it with the simulation. Then change the `1` in "
    "`Random(1)` above, and run both cells again. Which answer moves?"
)
TRIALS = _(
    "### Your own trials\n\nThese are the trials that you played above, as a pandas table. It is "
    "empty until you have played some. Run the cell again whenever you play more."
)
TASK = _(
    "### Write a function\n\n{about}\n\nFor example:\n\n{example}\n\nPut your code in place of the "
    "three dots, and run the cell. The check tries cases that you have not seen."
)
EXAMPLE = '<span dir="ltr"><code>{}</code> → {}</span>'
WORTHS = 10, 20, 25, 50, 75, 100
Step = tuple[Words, str]  # what to read, and then the code


@dataclass(frozen=True, kw_only=True)
class PartInCode:
    simulation: Step  # which leaves its answer in `estimate`
    exact: Step  # which uses the simulation's settings, and leaves its answer in `exact`
    trials: Step  # which sums up `trials`
    asks: Words
    task: FunctionTask

    def cells(self) -> list[Code]:
        task = self.task
        example = EXAMPLE.format(task.call(task.example), written(task.answer(*task.example)))
        check = f"\n\n\nlesson.check({task.name})"
        return [
            Code(introduction=OPENING, source=""),
            _cell(SIMULATE.fill(about=self.simulation[0]), self.simulation[1]),
            _cell(EXACT.fill(about=self.exact[0]), self.exact[1]),
            _cell(TRIALS, "trials = lesson.trials()\ntrials"),
            _cell(*self.trials),
            Code(
                introduction=TASK.fill(about=self.asks, example=example),
                source=f"{task.heading}\n    return ...{check}",
                solved=task.model_answer + check,
                task=task,
            ),
        ]


def _cell(introduction: Words, source: str) -> Code:
    return Code(introduction=introduction, source=code(source))


def code(indented: str) -> str:
    return dedent(indented).strip()


def handful(rng: Random) -> list[int]:
    """A few safe coals, for a case."""
    return sorted(rng.choices(WORTHS, k=rng.randint(3, 8)))
