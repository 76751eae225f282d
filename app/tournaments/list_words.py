"""The marks and words of a pasted list, in English, Portuguese and Spanish."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal


def _any_case(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_UNSEEN = str.maketrans("\0", "\x01", "\ufeff\u200b\u200e\u200f\u2060")
"""What editors and chat apps add. WhatsApp puts U+2060 round the space after a list's number."""
_SENDER = _any_case(r"^(?:\[(?=[^\]]*:)[\d/.:, apm-]{5,30}\]|\d\d?/\d\d?/[\d/.:, apm]{7,24} -) [^:]{1,60}: ")
"""When several messages are copied together, each begins with its time and who sent it."""
_BOLD = re.compile(r"(?<!\w)([*_])([^\s*_][^*_\n]*)(?<!\s)\1(?!\w)")
_BULLET = r"[-*•·–—](?:\s+|$)|[-•·–—](?=[^\W\d])|#?\d{1,3}(?: ?[.):º°ª–-]+(?!\d)\s*|$)|(?:\d\ufe0f?\u20e3|🔟)+\s*"
MARK = re.compile(rf"{_BULLET}|\d{{1,3}}[\s,;|]")
"""A bullet or a number at the start of a line."""
COUNTER = re.compile(r"^\d{1,3},? (?=\S)")
"""A bare number, which may also begin a team's name."""
TWO_PARTS = re.compile(r"([^(]+?) ?\((.+)\)|(.+?) [-–—] (.+)", re.DOTALL)
CONTACT = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.-]+|(?<![\w/])[+(]?\d(?:[ ().-]{0,2}\d){6,}")
_DATE = r"\b\d{1,2}[/.-]\d{1,2}\b|\b\d{1,2}(?::\d\d|hs?\d*)\b"
NO_NAME = _any_case(
    rf"{CONTACT.pattern}|{_DATE}|^[#+-]?\d[\d ,./º°-]*$|^[?.…_@-]+$|^\(|[:$~]|^www\."
    r"|^(?:parceir[oa]|compañer[oa]|partner|a definir|a confirmar|vaga)$"
)
"""A contact, a date, a number, a price, a link, a name that is struck out, or a place that is still to be filled."""
NUMBER_WITHIN = re.compile(r"\s\d+\s\D")
"""As in `Pareja 1 Ana`. Only a team's name may have one."""
_STATES = "AC|AL|AM|AP|BA|CE|DF|ES|GO|MA|MG|MS|MT|PA|PB|PE|PI|PR|RJ|RN|RO|RR|RS|SC|SE|SP|TO"
_PAID = r"(?i:pag[oóa]u?s?|pagad[oa]|pg|paid|ok|confirmad[oa]s?|confirmed)"
_NOTE = re.compile(
    rf"(?:{CONTACT.pattern})|\([^()]+[/,-] ?(?:{_STATES})\)|(?<= [-–—] )[^/,:]+/(?:{_STATES})$"
    rf"|\({_PAID}\)|(?<![^ ]){_PAID}$|[✅✔☑👍💰]\ufe0f?|^\d+/\d+/\d+(?: [\d:]+)?$"
)
"""What is written beside names: a contact, a town with its state, that they have paid, and a form's timestamp."""
_MARKS, _AND, _HYPHEN = r"[,;/&+\n]| [-–—] ", r" (?:e|y|and|com|con|(?-i:c/)) ", r"[-–—]"
RESERVES = _any_case(r"\W*(?:suplentes?|reservas?|reserves?|(?:lista de )?espera|waiting list|waitlist)\W*(?::|$)")
_LABEL = _any_case(
    r"\W*(?:dat[ae]|fecha|d[ií]a|hor[aá](?:rio)?|local|lugar|place|venue|endereço|dirección|address|valor|precio|fee"
    r"|pix|pr[eê]mios?|prizes?|obs|regras|reglas|rules|inscri\w+)\W*:|sep=.$|.*:\W*$"
)
_TITLE = _any_case(
    r"^\W*truco\b|\b(?:torneio|torneo|tournament|campeonato|championship|copa|cup|lista|list|inscri\w+|anotados)\b"
)
_WHEN = _any_case(rf"{_DATE}|\b(?:sábado|sexta|viernes|friday|saturday|sunday)\b")
_COLUMNS: dict[Literal["other", "surname", "player", "team"], re.Pattern[str]] = {
    "other": re.compile(r"tel\w*|phone|cel\w*|whats\w*|e?mail|correo|conta\w+|cidade|ciudad|city|town|pag[oó]|paid"),
    "surname": re.compile(r"sobrenome|apellidos?|surname|last"),
    "player": re.compile(
        r"(?:player|partner|jogador|jugador|parceir[oa]|compañer[oa]|integrante|atleta|participante?|member)(?:as?|e?s)?"
    ),
    "team": re.compile(r"(?:team|pair|time|equipe|dupla|trio|trío|equipo|pareja)s?"),
}
_NAME = re.compile(r"(?:name|nome|nombre)s?")
_FILLER = re.compile(
    r"n[º°o]?|d[aeo][ls]?|la|of|the|[\dabcy]|e|º|completo|full|first|second|primeir[oa]|primer|segund[oa]"
)


def plain(line: str) -> str:
    """Each run of spaces becomes one, so that no pattern here backtracks through it."""
    return _SENDER.sub("", re.sub(r"[^\S\t]+", " ", unicodedata.normalize("NFC", line).translate(_UNSEEN)))


def unbold(text: str) -> str:
    return _BOLD.sub(r"\2", text)


def unmarked(text: str) -> str:
    return re.sub(f"^(?:{_BULLET})", "", text)


def tidy(name: str) -> str:
    return " ".join(name.split())


def without_notes(cells: Sequence[str], notes: list[str]) -> list[str]:
    """The cells that are left. What was taken out is added to `notes`."""
    notes += [note for cell in cells for note in _NOTE.findall(cell)]
    left = (_NOTE.sub("", cell).replace("()", "").strip(" ,;-–—") for cell in cells)
    return [cell for cell in left if cell]


def split(text: str, size: int, is_typed: bool = False) -> list[str]:
    """Outside brackets. A typed line also parts at a hyphen, if its players are too few without that."""

    def at(between: str) -> list[str]:
        return [part.strip() for part in re.split(rf"(?i:{between})(?![^(]*\))", text) if part.strip()]

    parts = at(_MARKS if size == 1 else f"{_MARKS}|{_AND}")
    return parts if len(parts) >= size or not is_typed else at(f"{_MARKS}|{_AND}|{_HYPHEN}")


def is_label(text: str) -> bool:
    """Such as `Local: Bar do Zé`, or any line that ends in a colon."""
    return bool(_LABEL.match(text))


def is_title(text: str, size: int) -> bool:
    """Above the first team. A date or bold type is not enough if the line could be players."""
    if re.search(r"\w: ?[^\W\d]", text) and len(split(text.partition(":")[2], size)) == size > 1:
        return False
    if _TITLE.search(text) and not re.search("[:(]", text):
        return True
    is_dated = _WHEN.search(CONTACT.sub("", text)) and not re.search(_AND, text, re.IGNORECASE)
    return bool(is_dated or (_BOLD.fullmatch(text.strip()) and len(split(text, size)) != size))


def is_plain(text: str) -> bool:
    """A title with no date, label or bold type has only a word such as "Truco" to go by, which a name may hold too."""
    return not (re.search(_DATE, text) or is_label(text) or _BOLD.fullmatch(text.strip()))


def column(heading: str) -> str | None:
    """What a column with this heading holds."""
    words = [word for word in re.findall(r"[^\W\d_]+|\d+", heading.casefold()) if not _FILLER.fullmatch(word)]
    kinds = {
        next((kind for kind, known in _COLUMNS.items() if known.fullmatch(word)), None)
        for word in words
        if not _NAME.fullmatch(word)
    }
    if "other" in kinds or None in kinds or not words:
        return "other" if "other" in kinds else None
    if "surname" in kinds and not any(map(_NAME.fullmatch, words[:1])):
        return "surname"
    return "team" if kinds == {"team"} else "player"


def is_heading(cells: Sequence[str]) -> bool:
    """`Dupla 1` is a team's name, and so is a heading's word before names of people."""
    kinds = [column(cell) for cell in cells if cell]
    if any(column(cell) == "team" and re.search(r"\d", cell) for cell in cells):
        return False
    return "player" in kinds or ("team" in kinds and ("other" in kinds or len(kinds) == 1))
