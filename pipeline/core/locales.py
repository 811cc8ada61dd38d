"""The languages that the site's own text is in."""

from pathlib import Path

SITE_LANGUAGES = {"en": "English", "de": "Deutsch", "es": "Español", "fr": "Français"}
LOCALE = Path(__file__).parent.parent / "locale"  # Django finds it by itself
