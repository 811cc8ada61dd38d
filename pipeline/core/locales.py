"""The languages that the site's own text is in, and their catalogues."""

import zlib
from functools import cache
from pathlib import Path

from pipeline.core.folders import cached

SITE_LANGUAGES = {"en": "English", "de": "Deutsch", "es": "Español", "fr": "Français"}
CATALOGUES = Path(__file__).parent.parent / "catalogues"


@cache
def compiled_catalogues() -> Path:
    """A locale folder for gettext. It is made in the cache, so it cannot be older than the `.po` files."""
    sources = sorted(CATALOGUES.glob("*.po"))

    def write(folder: Path) -> None:
        import polib

        for source in sources:
            (messages := folder / source.stem / "LC_MESSAGES").mkdir(parents=True)
            polib.pofile(str(source)).save_as_mofile(str(messages / "django.mo"))

    return cached(f"locale-{zlib.crc32(b''.join(source.read_bytes() for source in sources)):08x}", write)
