"""Labels for cameras and lenses, which are runs of codes: `canonef70200mmf28lisusm`."""

import re
from functools import cache

from pipeline.classify import lexicon

_SERIES = ("mark", "rebel", "digital", "macro", "micro", "zoom", "lens", "kiss", "alpha", "plus", "fisheye")
_SPECIAL = {"iphone": "iPhone", "ipad": "iPad", "ipod": "iPod", "gopro": "GoPro", "powershot": "PowerShot"}
_ACRONYMS = frozenset({"dslr", "ilce", "ixus", "apsc"})
_MODEL = re.compile(r"[a-z]{0,12}(?!(19|20)\d\d$)\d")
_FOCAL = r"(?P<short>\d{2,3}?)-?(?P<long>[1-9]\d{1,2})?mm|(?P<single>\d)mm"
_APERTURE = r"(?<=mm)f(?P<wide>\d)(?P<tenths>\d)?(?P<narrow>\d\d)?(?!\d)"


def has_make_and_model(key: str) -> bool:
    make = _parts().match(key)
    return bool(make and len(make["word"] or "") > 3 and make["word"] not in _SERIES and _MODEL.match(key, make.end()))


def gear_label(key: str) -> str:
    """`Canon EF 70-200mm f/2.8 LIS USM`."""
    words, end = [], 0
    for match in _parts().finditer(key):
        words += [_rest(key[end : match.start()]), _part(match)]
        end = match.end()
    return " ".join(filter(None, [*words, _rest(key[end:])]))


@cache
def _parts() -> re.Pattern[str]:
    makes = [word for word, kinds in lexicon.listed()["anywhere"].items() if kinds[0].source == "camera"]
    words = sorted([*makes, "sigma", "fuji", *_SERIES], key=len, reverse=True)
    return re.compile(rf"(?P<word>{'|'.join(words)})|(?<!\d)(?:{_FOCAL})|{_APERTURE}|(?P<mark>mk)(?=i|\d)")


def _part(match: re.Match[str]) -> str:
    if word := match["word"] or match["mark"]:
        return _SPECIAL.get(word) or (
            word.upper() if word in _ACRONYMS or (len(word) <= 3 and word != "mk") else word.title()
        )
    if match["wide"]:
        narrow = f"-{match['narrow'][0]}.{match['narrow'][1]}" if match["narrow"] else ""
        return f"f/{'.'.join(filter(None, [match['wide'], match['tenths']]))}{narrow}"
    zoom = match["long"] and int(match["short"]) < int(match["long"])
    return f"{match['short']}-{match['long']}mm" if zoom else match[0]


def _rest(text: str) -> str:
    """A model's code, or an ordinary word such as `camera`."""
    return text if len(text) > 3 and text.isalpha() and text in lexicon.english_costs() else text.upper()
