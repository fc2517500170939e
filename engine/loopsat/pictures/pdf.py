"""Sheets as PDF, by ReportLab, and as PNG, by having PDFium paint that PDF."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, partial
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from unicodedata import bidirectional, category

import pypdfium2  # type: ignore[import, unused-ignore]
import reportlab  # type: ignore[import, unused-ignore]
from reportlab import rl_config  # type: ignore[import, unused-ignore]
from reportlab.pdfbase.pdfmetrics import registerFont  # type: ignore[import, unused-ignore]
from reportlab.pdfbase.ttfonts import TTFont  # type: ignore[import, unused-ignore]
from reportlab.pdfgen.canvas import Canvas  # type: ignore[import, unused-ignore]

from loopsat.core.errors import InputError
from loopsat.core.shapes import Circle, Colour, Point, Polygon, Stroke, Text
from loopsat.pictures.book import Bookmark
from loopsat.pictures.lettering import DIGIT_MIDDLE, legible
from loopsat.pictures.sheet import Sheet

_ARC = 0.5523  # how far a Bezier curve's handles reach, for a quarter of a unit circle


class Press:
    """Once it has printed, `fonts` knows which characters it could not draw."""

    def __init__(self, font: Path | None = None) -> None:
        self.fonts = Fonts(font)

    def pdf(
        self,
        pages: Iterable[Sheet],
        title: str,
        author: str = "",
        bookmarks: Sequence[Bookmark] = (),
        creator: str = "loopsat",
    ) -> bytes:
        """Lengths are in points. The same pages always give the same bytes."""
        file = BytesIO()
        canvas = Canvas(file, invariant=True, initialFontName=self.fonts.regular.fontName)
        canvas.setTitle(legible(title))
        canvas.setCreator(creator)
        canvas.setProducer(creator and "ReportLab")
        canvas.setAuthor(legible(author))
        canvas.setSubject("")
        text = cache(partial(self._text, canvas))
        for number, page in enumerate(pages, 1):
            canvas.setPageSize((page.width, page.height))
            for key, (name, at, depth) in enumerate(bookmarks):
                if at == number:
                    canvas.bookmarkPage(str(key))
                    canvas.addOutlineEntry(legible(name), str(key), depth)
            for shapes, x, y, zoom in page.layers:
                canvas.addLiteral(f"q {zoom:.5f} 0 0 {-zoom:.5f} {x:.3f} {page.height - y:.3f} cm")
                for shape in shapes:
                    canvas.addLiteral(text(shape) if isinstance(shape, Text) else _figure(shape))
                canvas.addLiteral("Q")
            canvas.showPage()
        usual, rl_config.useA85 = rl_config.useA85, 0  # it is slow, and only makes the file larger
        try:
            canvas.save()
        finally:
            rl_config.useA85 = usual
        return file.getvalue()

    def png(self, sheet: Sheet, scale: float) -> bytes:
        """`scale` is in pixels to a unit of the sheet."""
        page = Sheet(*sheet.pixels(scale), sheet.scaled(scale).layers)
        file = BytesIO()
        with pypdfium2.PdfDocument(self.pdf([page], "")) as document:
            document[0].render(scale=1).to_pil().save(file, "PNG")
        return file.getvalue()

    def _text(self, canvas: Canvas, shape: Text) -> str:
        (x, y), text, size, colour, anchor, bold, italic = shape
        font, text = self.fonts.choose(text, bold, italic)
        x -= font.stringWidth(text, size) * ("start", "middle", "end").index(anchor) / 2
        line = canvas.beginText()
        line.setFont(font.fontName, size)
        line.textOut(text)
        place = f"1 0 0 -1 {x:.3f} {y + DIGIT_MIDDLE * size:.3f} cm"
        return f"q {_colour(colour)} rg {place} {line.getCode()} Q"


# A book has tens of thousands of shapes, mostly repeats: too many for a ReportLab call each.
@lru_cache(maxsize=8192)
def _figure(shape: Circle | Polygon | Stroke) -> str:
    match shape:
        case Circle(centre, radius, fill, outline, weight):
            paint = f"{_colour(fill)} rg " if fill else ""
            paint += f"{_colour(outline)} RG {weight:.4f} w " if outline else ""
            action = "nSfB"[2 * bool(fill) + bool(outline)]
            return f"{paint}{_circle(*centre, radius)} h {action}"
        case Polygon(points, fill):
            return f"{_colour(fill)} rg {_path(points)} f"
        case Stroke(points, weight, colour, sharp):
            ends = "2 J 0 j" if sharp else "1 J 1 j"
            action = "s" if len(points) > 2 and points[0] == points[-1] else "S"
            return f"{_colour(colour)} RG {weight:.4f} w {ends} {_path(points)} {action}"


def _path(points: Iterable[Point]) -> str:
    first, *rest = (f"{round(x, 3)} {round(y, 3)}" for x, y in points)
    return f"{first} m {' l '.join(rest)} l"


def _circle(x: float, y: float, radius: float) -> str:
    curves = [f"{x + radius:.3f} {y:.3f} m"]
    for quarter in 1, 1j, -1, -1j:
        handles = (complex(x, y) + radius * quarter * z for z in (1 + _ARC * 1j, _ARC + 1j, 1j))
        curves += [*(f"{z.real:.3f} {z.imag:.3f}" for z in handles), "c"]
    return " ".join(curves)


@lru_cache(maxsize=64)
def _colour(colour: Colour) -> str:
    return " ".join(f"{part / 255:.3g}" for part in bytes.fromhex(colour[1:]))


_BUNDLED = Path(reportlab.__file__).parent / "fonts"


class Fonts:
    """Bitstream Vera, which comes with ReportLab, and a `spare` for lines that it cannot draw."""

    def __init__(self, spare: Path | None) -> None:
        self.regular = _loaded(_BUNDLED / "Vera.ttf")
        self._spare = [_loaded(spare)] if spare else []
        self._lost: dict[str, None] = {}

    def choose(self, text: str, bold: bool, italic: bool) -> tuple[TTFont, str]:
        """The best font for a line, and the line with ? for each character that it lacks."""
        usual, text = _bundled(bold, italic), legible(text)
        if text.isascii():
            return usual, text
        font = max([usual, *self._spare], key=lambda f: sum(_draws(f, c) for c in text))
        self._lost |= dict.fromkeys(c for c in text if not _draws(font, c))
        return font, "".join(c if _draws(font, c) else "?" for c in text)

    def width(self, text: str, bold: bool, italic: bool) -> float:
        """At size 1, with any space at its end."""
        font, drawn = self.choose(text, bold, italic)
        return float(font.stringWidth(drawn + " " * text.endswith(" "), 1))

    def take_warnings(self) -> tuple[str, ...]:
        """What could not be drawn since this was last asked."""
        lost, self._lost = list(self._lost), {}
        if not lost:
            return ()
        sample = " ".join(lost[:10]) + (" ..." if len(lost) > 10 else "")
        remedy = "give a TrueType font that has them as --font, or as font in a book's plan"
        if all(map(_needs_shaping, lost)):
            remedy = "only SVG pictures can show them"
        return (f"these characters cannot be drawn, and appear as ?: {sample}; {remedy}",)


def _draws(font: TTFont, character: str) -> bool:
    return bool(font.face.charToGlyph.get(ord(character))) and not _needs_shaping(character)


def _needs_shaping(character: str) -> bool:
    """Set one by one from left to right, these would come out as something else."""
    return bidirectional(character) in ("R", "AL") or category(character).startswith("M")


@cache
def _bundled(bold: bool, italic: bool) -> TTFont:
    return _loaded(_BUNDLED / f"Vera{('', 'It', 'Bd', 'BI')[2 * bold + italic]}.ttf")


@cache
def _loaded(path: Path) -> TTFont:
    if not path.is_file():
        raise InputError(f"cannot use the font {path}: there is no such file")
    try:
        data = path.read_bytes()
        font = TTFont(sha256(data).hexdigest()[:16], BytesIO(data))
    except Exception as error:  # a damaged font can fail anywhere in the parser
        raise InputError(f"cannot use {path} as a TrueType font: {error}") from None
    registerFont(font)
    return font
