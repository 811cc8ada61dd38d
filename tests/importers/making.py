"""Making the files that users bring, and importing them."""

import json
import random
import struct
import subprocess
import zipfile
import zlib
from io import BytesIO
from xml.sax.saxutils import escape

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, PngImagePlugin
from PIL.ExifTags import GPS, IFD, Base

from administration.uploads import store
from pipeline.core.progress import silent
from pipeline.importers.locations import location_of
from pipeline.importers.metadata.packets import NAMESPACES
from pipeline.importers.options import ImportOptions
from pipeline.importers.run import ImportResults, import_all, import_source
from pipeline.importers.uploads import file_away
from pipeline.library.editing import edit_photos
from pipeline.library.edits import Edit, retagging
from pipeline.models import Photo, Source
from tests.importers.heif import heic_bytes
from tests.support import program

CAT_IS_PRIVATE = "File,Title,Keywords,Private\ncat.jpg,At home,,yes\n"


def run(location, **options):
    return import_source(str(location), ImportOptions([str(location)], **options))


def edit_tags(photo, tags):
    edit_photos([photo.pk], retagging(photo.tag_list, tags))


def remove_photo(photo, removed=True):
    edit_photos([photo.pk], Edit(removed=removed))


def photos():
    return {photo.key: photo for photo in Photo.objects.visible(admin=True)}


def only_photo():
    return Photo.objects.visible(admin=True).get()


def all_tags():
    return sorted(photo.tag_list for photo in Photo.objects.visible(admin=True))


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def jsonl(path, *records):
    return write(path, "".join(json.dumps(record) + "\n" for record in records))


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def xmp(*keywords, **fields):
    """A field is named as `lr_hierarchicalSubject`; a list becomes a bag."""
    body = ""
    for name, value in {"dc_subject": list(keywords), **fields}.items():
        if isinstance(value, list):
            content = "<rdf:Bag>" + "".join(f"<rdf:li>{escape(item)}</rdf:li>" for item in value) + "</rdf:Bag>"
        else:
            content = escape(value)
        body += "<{0}>{1}</{0}>".format(name.replace("_", ":"), content)
    prefixes = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in NAMESPACES.items())
    return f"<x:xmpmeta {prefixes}><rdf:RDF><rdf:Description>{body}</rdf:Description></rdf:RDF></x:xmpmeta>".encode()


def iptc(*keywords, utf8=False, created=None):
    datasets = [(1, 90, b"\x1b%G")] * utf8 + [(2, 25, keyword) for keyword in keywords]
    datasets += [(2, 55, created)] if created else []
    return b"".join(struct.pack(">BBBH", 0x1C, record, number, len(data)) + data for record, number, data in datasets)


def exif(position=None, **fields):
    block = Image.Exif()
    camera = {
        Base[name]: fields.pop(name) for name in list(fields) if name.startswith(("DateTimeO", "DateTimeD", "Off"))
    }
    block.update({Base[name]: value for name, value in fields.items()})
    if camera:
        block[IFD.Exif] = camera
    if position:
        lat, lon = position
        block[IFD.GPSInfo] = {
            GPS.GPSLatitudeRef: "NS"[lat < 0],
            GPS.GPSLatitude: (abs(lat) // 1, abs(lat) % 1 * 60, 0),
            GPS.GPSLongitudeRef: "EW"[lon < 0],
            GPS.GPSLongitude: (abs(lon) // 1, abs(lon) % 1 * 60, 0),
        }
    return block.tobytes()


def picture_bytes(seed="", format="JPEG", xmp=None, iptc=None, exif=None, size=(24, 16)):
    if format == "HEIF":
        return heic_bytes(size, xmp, exif, trailer=random.Random(seed).randbytes(8))
    image = Image.frombytes("RGB", size, random.Random(seed).randbytes(size[0] * size[1] * 3))
    options = {name: block for name, block in {"xmp": xmp, "exif": exif}.items() if block}
    if format == "PNG" and xmp:
        options["pnginfo"] = PngImagePlugin.PngInfo()
        options["pnginfo"].add_itxt("XML:com.adobe.xmp", xmp.decode())
    if format == "TIFF":
        tags = Image.Exif()
        tags.load(exif or Image.Exif().tobytes())
        tags.update({number: block for number, block in {700: xmp, 33723: iptc}.items() if block})
        options = {"tiffinfo": tags}
    file = BytesIO()
    image.save(file, format, **options)
    data = file.getvalue()
    if iptc and format == "JPEG":
        resource = b"Photoshop 3.0\x008BIM\x04\x04\x00\x00" + struct.pack(">I", len(iptc)) + iptc + b"\x00"
        data = data[:2] + b"\xff\xed" + struct.pack(">H", len(resource) + 2) + resource + data[2:]
    return data


def picture(path, *keywords, seed=None, **blocks):
    """Its pixels follow from its name, unless a seed is given."""
    blocks |= {"xmp": xmp(*keywords)} if keywords else {}
    format = {**Image.registered_extensions(), ".heic": "HEIF"}[path.suffix.lower()]
    return write(path, picture_bytes(seed or path.name, format, **blocks))


def png_chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def exiftool(path, *fields):
    subprocess.run(
        [program("exiftool"), "-q", "-m", "-overwrite_original", *(f"-{f}" for f in fields), path], check=True
    )


def upload(*paths, **options):
    """Send the files as the import page does, and import them as its run does."""
    received = store([SimpleUploadedFile(path.name, path.read_bytes()) for path in paths])
    locations, skipped = file_away(list(map(str, received)))
    return run_all(locations, ImportResults(refused=skipped), **options)


def run_all(locations, results=None, **options):
    results = results or ImportResults()
    import_all(ImportOptions(list(map(str, locations)), **options), results, lambda *stage: silent)
    return results


def import_again(sources=None):
    for source in list(Source.objects.all()) if sources is None else sources:
        if location := location_of(source):
            run(location)


def public():
    """The tags of each photo that a visitor can see."""
    return sorted(photo.tag_list for photo in Photo.objects.visible(admin=False))


def only_the_dog_shows():
    """Of the `folder` fixture's two pictures, also after importing again."""
    assert (public(), Photo.objects.count()) == ([["dog"]], 2)
    import_again()
    assert (public(), Photo.objects.count()) == ([["dog"]], 2)


def google_record(**fields):
    return json.dumps({"title": "a.jpg", "photoTakenTime": {"timestamp": "1560000000"}, **fields})
