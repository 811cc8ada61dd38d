"""The paths of named URLs. Django's `reverse` is too slow for the hundreds of links on a page."""

from functools import lru_cache

from django.urls import reverse

_PLACEHOLDER = 987654321


@lru_cache(maxsize=1024)
def path_of(name: str, *arguments: object) -> str:
    return reverse(name, args=arguments)


@lru_cache(maxsize=64)
def path_pattern(name: str, *later_arguments: object) -> str:
    """For `str.format` with a photo's key, which is the URL's first argument."""
    return reverse(name, args=[_PLACEHOLDER, *later_arguments]).replace(str(_PLACEHOLDER), "{}")
