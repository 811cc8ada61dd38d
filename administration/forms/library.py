"""Importing."""

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from administration.forms.base import AdminForm, FilesField, FilesInput, LinesField
from administration.forms.columns import ColumnsField


class ImportForm(AdminForm):
    files = FilesField(  # type: ignore[assignment]  # a form's own `files` is set on the instance
        label=_("Upload files"),
        help_text=_("A file uploaded again updates its photos."),
        required=False,
        widget=FilesInput(
            {
                "data-most-bytes": settings.UPLOAD_MAX_SIZE,
                "data-most-files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
                "data-too-much": _("That is too much for one upload. Send it in parts, or put it on the server."),
            }
        ),
    )
    locations = LinesField(
        label=_("Folders or files on the server"),
        help_text=_("Whole paths, or the addresses of Flickr users and groups. Originals are only ever read."),
    )
    date_order = forms.ChoiceField(
        label=_("Dates in a table"),
        choices=[
            ("", _("Tell from the table")),
            ("dmy", _("Day first: 31/12/2024")),
            ("mdy", _("Month first: 12/31/2024")),
        ],
        required=False,
    )
    tag_separator = forms.CharField(
        label=_("The character between a table's tags"), max_length=1, strip=False, required=False
    )
    columns = ColumnsField(required=False)
    drop_missing = forms.BooleanField(
        label=_("Drop photos whose whole folder is gone"),
        help_text=_("Otherwise they are kept, in case a disk is only unmounted."),
        required=False,
    )
