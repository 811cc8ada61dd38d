"""How translation does on words that the glossary lacks. Needs Django: see `ScratchLibrary.call`."""

from unittest.mock import patch

from django.core.management import call_command


def train() -> str:
    with patch("pipeline.languages.glossary._glossary", return_value={}):
        call_command("train", "--translate")
    return ""
