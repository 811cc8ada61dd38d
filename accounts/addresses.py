"""The site's address, and where a request comes from. The settings import this module."""

import ipaddress
from contextlib import suppress
from functools import lru_cache
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.http import HttpRequest

from pipeline.core.folders import data_folder

LOOPBACK_NAMES = [".localhost", "127.0.0.1", "[::1]"]
PROXY_HEADERS = (
    "HTTP_FORWARDED",
    "HTTP_VIA",
    "HTTP_X_FORWARDED_FOR",
    "HTTP_X_FORWARDED_HOST",
    "HTTP_X_FORWARDED_PROTO",
    "HTTP_X_REAL_IP",
)


def site_origin(url: str) -> str:
    """The value of `CLASSTAG_URL`, checked, in the form in which browsers send an origin."""
    if not url:
        return ""
    with suppress(ValueError):
        parts = urlsplit(url.lower())
        usual_port = {"http": 80, "https": 443}.get(parts.scheme)
        if usual_port and parts.hostname and parts.port != 0 and not (parts.path.strip("/") or parts.username):
            return f"{parts.scheme}://{parts.netloc.removesuffix(f':{usual_port}')}"
    raise ImproperlyConfigured(f"CLASSTAG_URL must be like https://photos.example.org, with no path, not {url!r}.")


def allowed_hosts(listen_host: str, origin: str) -> list[str]:
    """A hostile page can point its own name at 127.0.0.1, so on loopback only loopback's names are answered.

    On other addresses that gains it nothing, as they ask for a sign-in and cookies stay with their own name.
    """
    if not origin and not is_loopback(listen_host):
        return ["*"]
    name = urlsplit(origin).hostname or listen_host
    return [*LOOPBACK_NAMES, f"[{name}]" if ":" in name else name]


def is_loopback(host: str) -> bool:
    address = _parsed(host)
    return address.is_loopback if address else host == "localhost"


def from_this_machine(request: HttpRequest) -> bool:
    """A reverse proxy also connects from loopback, on behalf of anyone."""
    relayed = (
        settings.SITE_URL
        or any(header in request.META for header in PROXY_HEADERS)
        # Unless told to, nginx adds no such header; but it has long relayed in HTTP/1.0, which no browser speaks.
        or request.META.get("SERVER_PROTOCOL") == "HTTP/1.0"
    )
    return not relayed and is_loopback(request.META.get("REMOTE_ADDR", ""))


def client_address(request: HttpRequest) -> str:
    """What limits are counted by. An IPv6 subscriber has a whole /64 to choose from."""
    address = _parsed(request.META.get("REMOTE_ADDR", ""))
    if settings.SITE_URL and (address is None or not address.is_global):
        # The proxy writes the last entry; the client may have made up the others.
        address = _parsed(request.META.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2].strip()) or address
    if isinstance(address, ipaddress.IPv6Address):
        return str(ipaddress.ip_network((int(address), 64), strict=False) if int(address) >> 64 else address)
    return str(address)


def remember_address(url: str) -> None:
    """`serve` notes where it listens, so that other commands can print whole links."""
    (data_folder() / "address").write_text(url.rstrip("/"))


def link(path: str, request: HttpRequest | None = None) -> str:
    if settings.SITE_URL:
        return settings.SITE_URL + path
    if request:
        return request.build_absolute_uri(path)
    noted = data_folder() / "address"
    return (noted.read_text() if noted.exists() else "http://127.0.0.1:8000") + path


@lru_cache(maxsize=256)
def _parsed(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        address = ipaddress.ip_address(text.strip("[]"))
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
