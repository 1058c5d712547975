from rules_explorer.drawing import art
from rules_explorer.drawing.scene import Label, Piece, Scene
from rules_explorer.explorer.kit import Kit
from rules_kernel.text import _


def board(moment):
    score = Piece("score", 360, 160, (Label(0, 0, str(moment.view), art.PAPER, 32),))
    offered = [("roll", _("Roll"), 190), ("hold", _("Hold"), 370)] if moment.can_move else []
    buttons = [art.button(move, label, x, 260, 160, move=move) for move, label, x in offered]
    pieces = [art.table(), score, *(piece for piece, _target in buttons)]
    return Scene(720, 440, pieces, [target for _piece, target in buttons], _("Roll or hold?"))


KIT = Kit(board)
