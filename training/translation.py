"""Fits the translator's scorer, and packs it with the English words that it chooses among.

    python -m training.translation WIKTIONARY_FOLDER WORK_FOLDER

The figures that it prints are for languages left out of the fit. Embedding takes ten minutes on one core, once.
"""

import random
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from pipeline.classify.lexicon import surnames
from pipeline.core.progress import silent
from pipeline.knowledge.siglip import unit
from pipeline.knowledge.wordnet import wordnet
from pipeline.languages.candidates import VISIBLE, Array, EnglishCandidates
from pipeline.languages.grammar import ENGLISH
from pipeline.languages.translations import DOUBTFUL, SURE
from pipeline.languages.translator import MODELS, WEIGHTS, Text, Translator, TranslatorWeights, chances, prompt
from pipeline.languages.word_lists import word_list
from training.translation_words import Dictionary, english_words, read_dictionary

AXES = 320
WORDS_A_LANGUAGE = 220
NAMES_A_LANGUAGE = 25
FOLDS = 3


def main(dictionary_folder: Path, work: Path) -> None:
    for model in MODELS:
        model.fetch()
    dictionary = read_dictionary(dictionary_folder)
    examples = _examples(dictionary)
    texts = list(examples)
    translator = _with_words(english_words(dictionary), texts, work)
    fitted = {}
    for name, both in (("alone", False), ("together", True)):
        batches = [candidates for _, candidates in translator.candidates(texts, both, silent)]
        candidates = EnglishCandidates(*map(np.concatenate, zip(*batches, strict=True)))
        right = _right(translator, candidates, list(examples.values()))
        _report(name, translator, candidates, right, examples)
        fitted[name] = _fit(candidates, right)
    replace(translator.weights, **fitted).save(WEIGHTS)


def _examples(dictionary: Dictionary) -> dict[Text, set[str]]:
    """Mostly things that can be seen, as tags are; and names, which have no translation."""
    generator = random.Random(0)
    examples: dict[Text, set[str]] = {}
    for code, words in dictionary.items():
        weighed = []
        for word, senses in sorted(words.items()):
            visible = {sense for sense in senses if wordnet().synset(sense).lexname in VISIBLE}
            cost = word_list(code).cost(word) if " " not in word else 6.4
            if cost < 6.5 and (word == word.lower() or code == "de") and len(word.encode()) > 2:
                weight = (1 if visible else 0.12) * 0.45 ** max(cost, 4.5)
                weighed.append((generator.expovariate(weight), word.lower(), visible or senses))
        examples |= {Text(code, word): senses for _, word, senses in sorted(weighed)[:WORDS_A_LANGUAGE]}
        known = {word.lower() for word in words}
        names = sorted(name for name in surnames() - known if name in word_list(code).costs and name not in wordnet())
        examples |= {Text(code, name): set() for name in generator.sample(names, min(NAMES_A_LANGUAGE, len(names)))}
    return examples


def _with_words(words: list[str], texts: list[Text], work: Path) -> Translator:
    none = np.empty(0)
    translator = Translator(work, TranslatorWeights(np.array(words), *[none] * 6))
    prompts = [prompt(Text(ENGLISH, word)) for word in words]
    read = translator.labse.of(prompts)
    seen = translator.siglip.of(prompts)
    seen = unit(seen - seen.mean(axis=0))
    spreads, axes = (part[..., ::-1][..., :AXES] for part in np.linalg.eigh(seen.T @ seen))
    # The few largest directions tell broad kinds apart, and would drown those that tell a cupola from a roof.
    axes = (axes * (spreads / spreads[-1]) ** -0.25).astype(np.float16)
    translator.weights = replace(
        translator.weights,
        labse_words=rounded(read - read.mean(axis=0), 10),
        siglip_axes=axes,
        siglip_words=rounded(seen @ axes, 31),
    )
    tables = np.concatenate([tables for _, tables in translator.nearness(texts, True, silent)], axis=1)
    # Half the mean of the nearest texts, as in CSLS (Conneau et al., 2018); the very nearest are its translations.
    hubs = np.partition(tables, (-40, -10), axis=1)[:, -40:-10].mean(axis=1) / 2
    translator.weights = replace(translator.weights, hubs=hubs.astype(np.float16))
    return translator


def rounded(vectors: Array, most: int) -> Array:
    """Their directions in small whole numbers, which pack well."""
    return np.rint(most * vectors / np.abs(vectors).max(axis=1, keepdims=True)).astype(np.int8)


def _right(translator: Translator, candidates: EnglishCandidates, answers: list[set[str]]) -> Array:
    right = np.zeros_like(candidates.real)
    for row, at, rank in np.argwhere(candidates.real).tolist():
        right[row, at, rank] = translator.english.senses[candidates.word[row, at]][rank].synset.id in answers[row]
    return right


def _fit(candidates: EnglishCandidates, right: Array) -> Array:
    """Maximises the chance of any right candidate, or of none where none is right."""
    text = np.nonzero(candidates.real)[0]
    evidence, right, size = candidates.evidence[candidates.real], right[candidates.real], len(right)
    scale, unanswered = evidence.std(axis=0).clip(0.05), np.bincount(text, right, size) == 0

    def loss(weights: Array) -> tuple[float, Array]:
        odds = np.exp((evidence @ (weights / scale)).clip(-50, 50))
        total, wanted = np.bincount(text, odds, size) + 1, np.bincount(text, odds * right, size) + unanswered
        slope = (odds / total[text] - odds * right / wanted[text]) @ evidence / scale
        return np.log(total / wanted).sum() + 0.2 * weights @ weights, slope + 0.4 * weights

    return (minimize(loss, np.zeros(len(scale)), jac=True, method="L-BFGS-B").x / scale).astype(np.float32)


def _report(
    name: str, translator: Translator, candidates: EnglishCandidates, right: Array, examples: dict[Text, set[str]]
) -> None:
    codes = sorted({text.language for text in examples})
    fold = np.array([codes.index(text.language) % FOLDS for text in examples])
    shares = np.zeros(right.shape)
    for number in range(FOLDS):
        weights = _fit(EnglishCandidates(*(part[fold != number] for part in candidates)), right[fold != number])
        shares[fold == number] = chances(candidates, weights)[fold == number]
    found = list(map(translator.likeliest, candidates.word, shares, strict=False))
    answers = list(examples.values())
    chance, has_answer = np.array([one.chance for one in found]), np.array([bool(senses) for senses in answers])
    correct = np.array(
        [
            any(one.english in wordnet().synset(sense).lemmas for sense in senses)
            for one, senses in zip(found, answers, strict=True)
        ]
    )
    print(f"{name}: the first choice is the dictionary's for {correct[has_answer].mean():.0%} of the words")
    for least in (DOUBTFUL, SURE, 0.5, 0.7):
        kept = chance >= least
        print(
            f"  from {least}: {kept[has_answer].mean():.0%} of the words and {kept[~has_answer].mean():.0%} of the"
            f" names are linked, {correct[kept].mean():.0%} as in the dictionary"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
