"""A teacher's own pictures. Each is made small, and kept inside her lesson's file."""

import base64
import binascii
import io

from PIL import Image, ImageOps, UnidentifiedImageError

from rules_explorer.course.model.file_form import Data, in_key, text_at
from rules_explorer.course.model.prose import Photo
from rules_kernel import RulesError
from rules_kernel.text import _

MOST_UPLOAD_BYTES, MOST_PIXELS = 10_000_000, 50_000_000
MOST_KEPT_BYTES, MOST_PHOTOS, WIDEST = 110_000, 6, 900  # so that six fit in one file
STARTS = {b"\x89PNG": "png", b"\xff\xd8\xff": "jpeg"}
NO_PICTURE = _("this is not a PNG or a JPEG picture.")


def shrunk(content: bytes) -> str:
    """A chosen file as it is kept: upright, small, and with no note of where it was taken."""
    too_large = _("a picture can have at most {bytes:,} bytes and {pixels:,} pixels.")
    refusal = RulesError(too_large.fill(bytes=MOST_UPLOAD_BYTES, pixels=MOST_PIXELS))
    if len(content) > MOST_UPLOAD_BYTES:
        raise refusal
    try:
        opened = Image.open(io.BytesIO(content), formats=["PNG", "JPEG"])
        if opened.width * opened.height > MOST_PIXELS:
            raise refusal
        opened.thumbnail((WIDEST, WIDEST))
        upright = ImageOps.exif_transpose(opened).convert("RGBA")
    except Image.DecompressionBombError:
        raise refusal from None
    except (UnidentifiedImageError, OSError, SyntaxError):
        raise RulesError(NO_PICTURE) from None
    picture = Image.new("RGB", upright.size, "white")
    picture.paste(upright, mask=upright)
    while True:
        for kind in "PNG", "JPEG":  # a drawing stays sharp, and a photograph gets small
            picture.save(file := io.BytesIO(), kind)
            if file.tell() <= MOST_KEPT_BYTES:
                return base64.b64encode(file.getvalue()).decode()
        picture.thumbnail((max(picture.size) * 4 // 5,) * 2)


def photo_in(data: Data, id: str) -> Photo:
    with in_key("picture"):
        digits = "".join(str(data["picture"]).split())
        try:
            content = base64.b64decode(digits, validate=True)
        except (binascii.Error, ValueError):
            raise RulesError(NO_PICTURE) from None
        if len(content) > MOST_KEPT_BYTES:
            told = _("a picture in a lesson can have at most {most:,} bytes. Add it in the editor.")
            raise RulesError(told.fill(most=MOST_KEPT_BYTES))
        if not (kind := next((k for start, k in STARTS.items() if content.startswith(start)), "")):
            raise RulesError(NO_PICTURE)
    return Photo(id, text_at(data, "description"), f"data:image/{kind};base64,{digits}")
