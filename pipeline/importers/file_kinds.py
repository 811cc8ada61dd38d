"""What a file is, going by its name."""

import re

from pipeline.importers.report import LeftOut
from pipeline.pictures.raw import RAW

PICTURES = ("jpg", "jpeg", "jpe", "jfif", "heic", "heif", "hif", "png", "webp", "avif", "tif", "tiff", "gif", "bmp")
PICTURE_ENDINGS = tuple(f".{extension}" for extension in (*PICTURES, *RAW))
_LEFT_OUT = {
    LeftOut.VIDEO: "3g2 3gp asf avi divx flv insv lrv m2t m2ts m4v mkv mod mov mp mp4 mpeg mpg mts mv ogv vob webm wmv",
    LeftOut.PICTURE: "afphoto apng dds eps exr hdr ico j2k jp2 jpf jpx jxl jxr kra mpo pbm pcx pgm ppm psb psd svg tga "
    "xcf",
    LeftOut.ARCHIVE: "7z dmg iso rar tar tgz zip",
    LeftOut.SIDECAR: "aae dop on1 pp3 thm xmp",
}
UNSHOWN = (LeftOut.VIDEO, LeftOut.PICTURE)
_BY_EXTENSION = {extension: kind for kind, listed in _LEFT_OUT.items() for extension in listed.split()}
_HIDDEN = re.compile(r"\..*|~\$.*|__MACOSX|#recycle|@Recycle|\$RECYCLE\.BIN|RECYCLER|lost\+found", re.DOTALL)
# Other programs' libraries hold previews, and pictures that their owners have hidden or deleted there.
LIBRARY_OF_ANOTHER = re.compile(
    r".*\.(?:photoslibrary|photolibrary|migratedphotolibrary|aplibrary|migratedaplibrary|lrdata|lrlibrary|cocatalog)"
    r"|iPhoto Library",
    re.DOTALL | re.IGNORECASE,
)
_PREVIEWS = re.compile(r"@eaDir|@__thumb|#snapshot|@Recently-Snapshot|CaptureOne|iPod Photo Cache|.*\.lrcat-data")


def extension_of(name: str) -> str:
    return name.lower().rpartition(".")[2]


def is_picture(name: str) -> bool:
    return name.lower().endswith(PICTURE_ENDINGS)


def is_archive(name: str) -> bool:
    return name.lower().endswith((".zip", ".tgz", ".tar.gz", ".tar"))


def clutter(name: str) -> LeftOut | None:
    """Why a file or folder of this name is not even looked into."""
    if _HIDDEN.fullmatch(name):
        return LeftOut.HIDDEN
    return LeftOut.PREVIEWS if LIBRARY_OF_ANOTHER.fullmatch(name) or _PREVIEWS.fullmatch(name) else None


def left_out_as(name: str) -> LeftOut:
    return LeftOut.ARCHIVE if is_archive(name) else _BY_EXTENSION.get(extension_of(name), LeftOut.OTHER)
