"""Input at and past each limit. tests/test_limits.py runs this under caps on memory and time."""

import io
import json
import resource
import zipfile

import rules_kernel as rk
from rules_explorer.course.markbook.pool import Pool
from rules_explorer.course.markbook.sheets import as_xlsx
from rules_kernel.chaos.analysis.sandpile import chain_lengths
from rules_kernel.chaos.search import forced_win
from rules_kernel.fire import odds
from rules_kernel.fire.analysis import betting
from rules_kernel.fire.pieces import FULL_OVEN
from rules_kernel.rummikub.analysis.openings import best_openings

MOST_MEMORY, MOST_SECONDS = 1_500_000_000, 30  # of the processor, for all the cases together
FIRE, HEADER = 'game = "fire"\n', b"student,question,value\n"
TWINS = dict.fromkeys("AB", rk.bots("fire")["simple"])


def pool(content):
    pooled = Pool()
    pooled.add("file", content)
    if pooled.problems:
        raise rk.RulesError(pooled.problems[0].message)


def workbook(old, new):
    """A good workbook, with one change to its sheet."""
    file = io.BytesIO()
    good = zipfile.ZipFile(
        io.BytesIO(as_xlsx({"Sheet": [["student", "question", "value"], ["A", "q", 1]]}))
    )
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as changed:
        for name in good.namelist():
            part = good.read(name)
            changed.writestr(name, part.replace(old, new) if "sheet1" in name else part)
    return file.getvalue()


def richest_bets():
    for chips in range(90_000, 100_001, 10):
        state = rk.start("fire", ["A", "B"], setup={"chips": [chips, chips]}, goal=100_000)
        state.play(state.moves()[-1])


# What each must be told. An empty text means that it is allowed.
CASES = {
    "file size": (lambda: rk.load("/dev/zero"), "at most 1,000,000 bytes"),
    "brackets": (lambda: rk.loads("a = " + "[" * 900_000), "line 1 is nested"),
    "brackets on lines": (lambda: rk.loads("a = " + "[\n" * 400_000), "line 21 is nested"),
    "inline tables": (lambda: rk.loads("a = " + "{a = " * 100_000), "nested"),
    "dotted key": (lambda: rk.loads("a" + ".a" * 400_000 + " = 1"), "nested"),
    "quoted dotted key": (lambda: rk.loads("[a" + ' . "a"' * 100_000 + "]"), "nested"),
    "open quotes": (lambda: rk.loads('"""\\' * 200_000), "not valid TOML"),
    "many keys": (lambda: rk.loads("".join(f"k{n}=1\n" for n in range(90_000))), "no “k0”"),
    "long number": (lambda: rk.loads(FIRE + "seed = 0x" + "f" * 900_000), "1000 characters"),
    "long seed": (lambda: rk.loads(FIRE + f"seed = '{'s' * 900_000}'"), "at most 1,000"),
    "moves": (lambda: rk.loads(FIRE + "moves = [" + "1," * 400_000 + "]"), "20,000 moves"),
    "long move": (lambda: rk.loads(FIRE + f"moves = ['{'bet ' * 200_000}']"), "move 1"),
    "long lay": (
        lambda: rk.start("rummikub", setup={"racks": ["R1", "R2"]}, players=["A", "B"]).play(
            "lay " + "J " * 400_000
        ),
        "2,000",
    ),
    "players": (lambda: rk.start("fire", [str(n) for n in range(500_000)]), "2 to 6 players"),
    "name": (lambda: rk.start("fire", ["A", "B" * 10**7]), "1 to 60"),
    "board": (lambda: rk.start("chaos", size=10**9), "2 to 9"),
    "pieces": (lambda: rk.start("chaos", pieces=10**9), "1 to 1,000"),
    "chips": (lambda: rk.start("fire", setup={"chips": [10**12] * 3}), "0 to 100,000"),
    "largest purse": (richest_bets, ""),
    "coins": (lambda: rk.start("for_sale", setup={"coins": [10**9] * 3}, players=[*"ABC"]), "200"),
    "cards in a setup": (
        lambda: rk.start("for_sale", [*"ABC"], setup={"properties": [[1] * 100_000] * 3}),
        "only 1",
    ),
    "deck": (lambda: rk.start("plague", deck={"cards": [{"card": "R1"}] * 500_000}), "40"),
    "empty oven": (lambda: rk.start("fire", setup={"oven": {"devil": 0}}), "is empty"),
    "goal of 0": (lambda: rk.start("fire", goal=0), "from 1 to"),
    "games": (lambda: rk.tournament("fire", TWINS, 10**9), "1 to 100,000"),
    "rounds": (lambda: betting.best_hauls(FULL_OVEN, [100], 10**10, 1), "1 to 1,000,000"),
    "drops": (lambda: chain_lengths(3, 10**10, 1), "1 to 200,000"),
    "deals": (lambda: best_openings(10**10, 1), "1 to 20,000"),
    "coals": (lambda: odds.reach(100, {"10": 100, "20": 100}), "at most 100 in all"),
    "handfuls": (
        lambda: odds.someone_reaches(500, 6, dict.fromkeys([100, 75, 50, 25, 20, 10], 16)),
        "300,000",
    ),
    "plies": (lambda: forced_win(rk.start("chaos"), 10**6), "99"),
    "results size": (lambda: pool(HEADER + bytes(10**7)), "5,000,000 bytes"),
    "results lines": (lambda: pool(HEADER + b"\n" * 4_000_000), "100,000 lines"),
    "results quotes": (lambda: pool(HEADER + b'"a\n' + b'""\n' * 90_000), "quotation mark"),
    "results open quotes": (lambda: pool(HEADER + b'a","\n' * 90_000), "too many quotation"),
    "results columns": (lambda: pool(HEADER + b"," * 4_000_000 + b"x"), "more cells"),
    "unpacked size": (lambda: pool(workbook(b"<sheetData>", b" " * 10**8)), "unpack to at most"),
    "far row": (lambda: pool(workbook(b'<row r="2"', b'<row r="999999999"')), "100,000 lines"),
}

if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
    for name, (attempt, _wanted) in CASES.items():
        try:
            attempt()
            told = ""
        except rk.RulesError as error:
            told = str(error)
        print(json.dumps([name, told]), flush=True)
