"""Reading a story without a browser, through the messages that a browser would send."""

from tests.support.driving import click, labels


def finish(story):
    """Let it do all its work."""
    while alarm := story.view.line.film["alarm"]:
        story.view.receive({"type": "tick", "alarm": alarm})
    assert not story.problem.value


def act(story, *buttons):
    for label in buttons:
        click(story, label)
        finish(story)


def slide(story, value, number=0):
    story.dials.children[number].value = value
    finish(story)


def tap(story, target, at=None):
    story.view.receive({"type": "tap", "target": target, "at": at})
    finish(story)


def read_through(story):
    """Press the likeliest button until the last chapter is told. Yield after each press."""
    yield story
    for _press in range(60):
        if story.chapter is story.chapters[-1] and story.chapter.is_told():
            return
        act(story, labels(story)[len(story.chapters)])
        yield story
    raise AssertionError("the story never ended")
