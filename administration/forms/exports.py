"""Taking the library out."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from administration.forms.base import AdminForm
from pipeline.core.source_kinds import SourceKind
from pipeline.importers.locations import location_of
from pipeline.models import Source


class DownloadForm(AdminForm):
    download = forms.ChoiceField(
        label=_("What"),
        choices=[
            ("photos.csv", _("Photos, as CSV")),
            ("photos.jsonl", _("Photos, as JSON Lines")),
            ("sidecars.zip", _("Sidecars, as a zip")),
            ("vocabulary.txt", _("The trees, as a Lightroom keyword list")),
            ("vocabulary.ttl", _("The trees, as SKOS")),
            ("tags.csv", _("Tags and their categories, as CSV")),
            ("relations.csv", _("Relations, as CSV")),
        ],
    )
    public = forms.BooleanField(
        label=_("Only what visitors may see"),
        help_text=_("Otherwise it includes private photos and their tags."),
        required=False,
    )


class SidecarsForm(AdminForm):
    folder = forms.ChoiceField(label=_("Folder"))
    replace = forms.BooleanField(
        label=_("Also add to sidecars that another program wrote"),
        help_text=_("All that they hold stays, and a copy of each is kept."),
        required=False,
    )

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        sources = Source.objects.filter(kind=SourceKind.FOLDER, location__startswith="/").only("kind", "location")
        self.folders = [folder for folder in map(location_of, sources) if folder]
        self.fields["folder"].choices = [(folder, folder) for folder in self.folders]  # type: ignore[attr-defined]
