"""Small made-up MediaWiki dumps."""

from itertools import product
from xml.sax.saxutils import escape

NAMES = ["".join(parts).title() for parts in product(("zor", "quil", "vex", "yarm"), ("bo", "ni", "ku"), "dgmx")]
KINDS = {
    "Rivers of Zembla": "Amazon River,Danube,Nile,Volga,Rhine,Thames,Ganges,Mekong,Yangtze,Euphrates,Tigris,Seine",
    "Zemblan composers": "Mozart,Beethoven,Chopin,Brahms,Haydn,Verdi,Puccini,Debussy,Mahler,Liszt,Handel,Schubert",
    "Zemblan novels": "Novel,Novella,Sonnet,Poem,Essay,Fable,Limerick,Ballad,Haiku,Saga,Elegy,Ode",
}


def page(title, text, number=1):
    revision = f"<revision><id>99</id><text>{escape(text)}</text></revision>"
    return f"<page><title>{escape(title)}</title><id>{number}</id>{revision}</page>\n"


def dump(pages, language="en", namespaces=None):
    """`pages` maps titles to wikitext; they are numbered from 1."""
    names = "".join(f'<namespace key="{key}">{name}</namespace>' for key, name in (namespaces or {}).items())
    body = "".join(page(title, text, number) for number, (title, text) in enumerate(pages.items(), 1))
    return (
        f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.3/" xml:lang="{language}">'
        f"<siteinfo><namespaces>{names}</namespaces></siteinfo>\n{body}</mediawiki>\n"
    ).encode()


def zembla():
    """Rivers, composers and novels: some that WordNet knows, and sixteen of each that it does not."""
    pages = {}
    for number, (category, known) in enumerate(KINDS.items()):
        for title in known.split(",") + NAMES[number::3]:
            pages[title] = f"[[Category:{category}]]"
    pages["Zemblan guide"] = "[[Zorbod|Old Muddy]] " * 30 + "[[Zorbog|Old Muddy]] " * 10 + "[[ZBD]] [[Lake Quorzle]]"
    pages["ZBD"] = "#REDIRECT [[Zorbod]]"
    pages["Zorbod"] += "[[de:Zorbodfluss]]"
    return pages
