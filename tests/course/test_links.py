"""The links that the teacher's page works out. tests/browser/ opens them."""

import pytest

import rules_kernel as rk
from rules_explorer.course.paper.links import Handout

LESSON = "course/3_expectation.ipynb"


@pytest.mark.parametrize(
    "pasted",
    [
        "our-school/rules.v2",
        "https://github.com/our-school/rules.v2",
        "https://www.GitHub.com/our-school/rules.v2/",
        "github.com/our-school/rules.v2?tab=readme-ov-file#top",
        "https://github.com/our-school/rules.v2/tree/main/notebooks",
        "https://github.com/our-school/rules.v2.git",
        "git@github.com:our-school/rules.v2.git",
    ],
)
def test_a_repository_may_be_pasted_as_github_shows_it(pasted):
    link = Handout(repository=pasted, tag="v1").link(3)
    assert link.startswith("https://mybinder.org/v2/gh/our-school/rules.v2/v1?")


@pytest.mark.parametrize("pasted", ["https://gitlab.com/a/b", "github.com/only-owner", "a/b/c"])
def test_what_is_no_repository_on_github_is_refused(pasted):
    with pytest.raises(rk.RulesError, match="address on GitHub"):
        Handout(repository=pasted)


@pytest.mark.parametrize(
    ("page", "link"),
    [
        ("/voila/render/course/teacher.ipynb?token=secret", f"/voila/render/{LESSON}?"),
        ("/labs/voila/render/course/teacher.ipynb", f"/labs/voila/render/{LESSON}?"),
        ("/lab/voila/render/course/teacher.ipynb", f"/lab/voila/render/{LESSON}?"),
        ("/lab", f"/voila/render/{LESSON}?"),
        ("/lab/workspaces/auto-x/tree/fire.ipynb", f"/voila/render/{LESSON}?"),
        ("/lab/tree/notebooks/course/teacher.ipynb", f"/voila/render/notebooks/{LESSON}?"),
        ("/9b/lessons/lab/index.html?path=x", f"/9b/lessons/notebooks/index.html?path={LESSON}&"),
        ("/lab/lessons/notebooks/?path=x", f"/lab/lessons/notebooks/index.html?path={LESSON}&"),
    ],
)
def test_a_lesson_is_found_beside_the_teachers_page(page, link):
    host = "https://school.example:8443"
    assert Handout(False).link_beside(host + page, 3) == f"{host}{link}feedback=off"


def test_a_hub_under_a_path_sends_each_student_to_their_own_server(monkeypatch):
    monkeypatch.setenv("RULES_EXPLORER_USER", "cy")
    monkeypatch.setenv("JUPYTERHUB_BASE_URL", "/maths/")
    link = Handout().link_beside("https://school.example/maths/user/cy/lab", 3)
    assert link == f"https://school.example/maths/hub/user-redirect/voila/render/{LESSON}"
