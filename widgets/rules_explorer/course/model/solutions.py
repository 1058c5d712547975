"""A question with its solution, as a worked example shows it on screen and on paper."""

from markupsafe import Markup

from rules_explorer.course.model.prose import rendered
from rules_explorer.course.model.question import Question
from rules_explorer.ui.markup import joined
from rules_kernel.text import _

EXAMPLE = _("Worked example, with a story of its own")


def worked_out(question: Question) -> str:
    answer, working = question.answer_and_working() or ("", "")
    told = _("That gives {answer}.", answer=answer)
    return f"{working}\n\n**{told}**".strip()


def worked_through(question: Question) -> Markup:
    """The question, its hints as the steps to take, and its solution."""
    steps = joined("<li>{}</li>", [(hint,) for hint in question.hints])
    steps = Markup('<ol class="rx-worked">{}</ol>').format(steps)
    solved = question.paper_form().solved
    told, worked = rendered(question.question) + steps, rendered(worked_out(question))
    return Markup('<div class="abreast"><div>{}</div>{}</div>{}').format(told, solved, worked)
