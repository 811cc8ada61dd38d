"""The texts that PNG itself defines. Windows keeps a PNG's *Date taken* in one."""

from collections.abc import Mapping
from typing import Any

from pipeline.importers.metadata.fields import Block, split_keywords


def read_png_text(chunks: Mapping[Any, Any]) -> Block:
    def text(name: str) -> str:
        return str(chunks.get(name, "")).strip()

    block = Block(
        tags=split_keywords(text("Keywords")),
        title=text("Title"),
        description=text("Description"),
        owner=text("Author"),
    )
    block.set_taken(text("Creation Time"))
    return block
