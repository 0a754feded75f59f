"""Small files of one entry to a line, which are not cleaned as prose is."""

from markos.files import StrPath
from markos.text.characters import printable, tidy
from markos.text.decoding import decode
from markos.text.sources import file_bytes, path_string


def read_lines(path: StrPath) -> list[str]:
    """Every line of a small file, tidied, with its tabs."""
    path = path_string(path)
    lines = decode(file_bytes(path), printable(path)).splitlines()
    return ["\t".join(map(tidy, line.split("\t"))) for line in lines]


def read_list(path: StrPath) -> list[str]:
    """The non-empty lines of a small file, such as a list of words."""
    return list(filter(None, map(tidy, read_lines(path))))
