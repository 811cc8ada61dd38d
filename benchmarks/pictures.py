"""An admin's cold grid of large pictures over HTTP, and the memory that huge ones take. It runs on Linux.

To measure another release, set CLASSTAG_COMMAND to its `classtag`.
"""

import os
import re
import tempfile
import time
import zlib
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path
from urllib.request import Request, urlopen

from PIL import Image, ImageChops, PngImagePlugin

from benchmarks.camera_files import with_exif_thumbnail, with_preview
from benchmarks.tables import print_table
from tests.installation import Installation

_SIZE, _PREVIEW = (6000, 4000), (1620, 1080)
_FIRST_SCREEN, _PAGE = 16, 60
_CONNECTIONS = 6  # as a browser has


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("photo", type=Path, help="any photo, which is enlarged to 24 megapixels and given grain")
    parser.add_argument("--heic", type=Path, help="a phone's HEIC file")
    options = parser.parse_args()
    picture = Image.open(options.photo).convert("RGB").resize(_SIZE)
    picture = ImageChops.add(picture, Image.effect_noise(_SIZE, 4).convert("RGB"), offset=-128)
    picture.save(plain := BytesIO(), "JPEG", quality=95)
    kinds = [
        ("JPEG", "jpg", plain.getvalue(), _PAGE),
        ("JPEG with an EXIF thumbnail, its stand-in", "jpg", with_exif_thumbnail(picture, picture, 95), _PAGE),
        ("JPEG with a camera's preview", "jpg", with_preview(picture, picture.resize(_PREVIEW), 95), _PAGE),
        *([("HEIC", "heic", options.heic.read_bytes(), 24)] if options.heic else []),
        ("PNG of 240 megapixels", "png", _huge_png(), 4),
    ]
    rows = ([name, len(data) / 1e6, count, *_measure(suffix, data, count)] for name, suffix, data, count in kinds)
    print_table(
        ["pictures", "MB each", "count", "first screen, s", "all, s", "CPU s each", "a process's peak MB"], rows
    )


def _measure(suffix: str, data: bytes, count: int) -> tuple[float, ...]:
    with tempfile.TemporaryDirectory() as scratch:
        site, folder = Installation(Path(scratch)), Path(scratch, "pictures")
        folder.mkdir()
        for number in range(count):  # the ends differ, or they would be taken for one photo
            (folder / f"{number}.{suffix}").write_bytes(data + bytes([number]) * (number + 1))
        site.run("import", folder)
        headers = {"Cookie": site.admin_cookie()}
        with site.serving("--no-worker") as server, ThreadPoolExecutor(_CONNECTIONS) as browser:
            paths = dict.fromkeys(re.findall(r"/pictures/\d+/grid\.jpg", server.request("/photos/")[1].decode()))
            assert len(paths) == count
            used, start = sum(map(_cpu_seconds, server.members())), time.perf_counter()

            def fetch(path: str) -> float:
                with urlopen(Request(server.url + path, headers=headers)) as reply:
                    reply.read()
                return time.perf_counter() - start

            ends = list(browser.map(fetch, paths))
            used = sum(map(_cpu_seconds, server.members())) - used
            return max(ends[:_FIRST_SCREEN]), max(ends), used / count, max(map(_peak_megabytes, server.members()))


def _cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _peak_megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


def _huge_png(width: int = 20_000, height: int = 12_000) -> bytes:
    packer, row = zlib.compressobj(1), b"\0" + b"\x20\x60\x90\xff" * width
    pixels = b"".join(packer.compress(row) for _ in range(height)) + packer.flush()
    chunks = {b"IHDR": width.to_bytes(4) + height.to_bytes(4) + bytes([8, 6, 0, 0, 0]), b"IDAT": pixels, b"IEND": b""}
    file = BytesIO()
    for kind, content in chunks.items():
        PngImagePlugin.putchunk(file, kind, content)
    return b"\x89PNG\r\n\x1a\n" + file.getvalue()


if __name__ == "__main__":
    main()
