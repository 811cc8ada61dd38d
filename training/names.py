"""Packs the first names and surnames that the tag classifier knows, from Faker's lists: `python -m training.names`.

They are packed so that the model's features cannot change with Faker's version. Refit the classifier afterwards.
"""

import gzip
import json
from importlib import import_module

from pipeline.classify.lexicon import NAMES
from pipeline.core.text import squash

USUAL = ("en_US", "en_GB")
OTHERS = ("en", "de_DE", "fr_FR", "es_ES", "it_IT", "pt_PT", "nl_NL")


def main() -> None:
    lists = {
        "usual first names": _names("first_names", USUAL),
        "first names": _names("first_names", (*USUAL, *OTHERS)),
        "surnames": _names("last_names", (*USUAL, *OTHERS, "en_IE", "en_NZ")),
    }
    NAMES.write_bytes(gzip.compress(json.dumps(lists).encode(), mtime=0))


def _names(kind: str, locales: tuple[str, ...]) -> list[str]:
    providers = [import_module(f"faker.providers.person.{locale}").Provider for locale in locales]
    return sorted({squash(name) for provider in providers for name in getattr(provider, kind)})


if __name__ == "__main__":
    main()
