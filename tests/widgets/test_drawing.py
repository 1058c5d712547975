import io

from hypothesis import given
from hypothesis import strategies as st
from ipycanvas import Canvas
from PIL import Image, ImageChops, ImageDraw

from rules_explorer.drawing import art, picture
from rules_explorer.drawing.canvas import Painter, changed_areas
from rules_explorer.drawing.motion import frames
from rules_explorer.drawing.scene import Disc, Label, Piece, Rectangle, Scene
from rules_explorer.explorer.stage import Stage

BACK = Piece("back", 0, 0, (Rectangle(0, 0, 80, 80, "#000000"),))
SHAPES = (
    (Disc(0, 0, 9, "#ff0000"),),
    (Rectangle(-9, -4, 18, 8, "#00ff00"),),
    (Label(0, 0, "W", "#ffffff"),),
)
places = st.sampled_from([20, 26, 60])
pieces = st.tuples(st.sampled_from("abc"), places, places, st.sampled_from(SHAPES)).map(
    lambda parts: Piece(*parts)
)
scenes = st.lists(pieces, unique_by=lambda piece: piece.id).map(lambda some: [BACK, *some])


@given(scenes, scenes, st.booleans())
def test_outside_the_changed_areas_two_frames_look_the_same(old, new, only_restacked):
    new = [BACK, *old[:0:-1]] if only_restacked else new
    images = [Image.open(io.BytesIO(picture.png(Scene(80, 80, frame)))) for frame in (old, new)]
    difference = ImageChops.difference(*(image.convert("RGB") for image in images))
    for area in changed_areas(old, new):
        ImageDraw.Draw(difference).rectangle(area, "black")
    assert max(high for _low, high in difference.getextrema()) < 24  # the palettes differ a little
    assert bool(changed_areas(old, new)) == (old != new)


def test_pieces_glide_turn_over_arrive_and_leave():
    coal = Piece("coal", 0, 50, SHAPES[0], flips=True)
    old = [BACK, coal, Piece("gone", 0, 0, SHAPES[0], exit=(0, 90))]
    new = [
        BACK,
        coal._replace(x=60, shapes=SHAPES[1]),
        Piece("new", 9, 0, SHAPES[0], source=(90, 0)),
    ]
    early, middle, late = ({piece.id: piece for piece in frame} for frame in frames(old, new, 3))
    assert 0 < early["coal"].x < middle["coal"].x < late["coal"].x < 60
    assert (early["coal"].shapes, late["coal"].shapes) == SHAPES[:2]
    assert middle["coal"].narrowing < 0.1
    assert 90 > early["new"].x > late["new"].x > 9
    assert 1 > early["gone"].opacity > late["gone"].opacity
    assert frames(new, new, 3) == []


def test_an_animation_is_not_queued_behind_another():
    here, there = (Scene(80, 80, [BACK, Piece("a", x, 9, SHAPES[0])]) for x in (9, 60))
    painter = Painter(here)
    painter.repaint()
    assert painter.show(there, seconds=20) == 20
    assert painter.show(here, seconds=20) == 0


def test_a_board_is_painted_for_the_pixels_that_the_screen_has_across_it():
    stage = Stage("Board", Scene(80, 60, [BACK]), on_press=print)
    sizes = []
    for width, density in (80, 1), (80, 2), (120, 1), (40, 1), (800, 4):
        stage.receive({"room": [width, 60], "density": density})
        sizes.append((stage.painter.canvas.width, stage.painter.canvas.height))
    assert sizes == [(80, 60), (160, 120), (120, 90), (80, 60), (240, 180)]


def test_each_canvas_takes_its_commands_from_a_manager_of_its_own():
    """It leans on ipycanvas's private names: watch it when the cap is raised."""
    managers = [Painter(Scene(80, 60, [BACK])).canvas.get_state()["_canvas_manager"] for _n in "ab"]
    assert len({*managers, Canvas().get_state()["_canvas_manager"]}) == 3


def test_a_name_that_is_cut_keeps_the_number_that_tells_it_apart():
    cut = [art.short(name, 8) for name in ("Christopher", "Student 12", "Christopher (2)", "Sam 2")]
    assert cut == ["Christo...", "Stud... 12", "Chr... (2)", "Sam 2"]
