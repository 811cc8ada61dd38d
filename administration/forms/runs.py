"""The choices that start a training, and the site's settings."""

from django import forms
from django.utils.translation import gettext_lazy as _

from administration.actions.runs import HOURS_IN_A_YEAR, LARGEST_THRESHOLD
from administration.forms.base import AdminForm, LinesField
from pipeline.core.categories import Method

AUTOMATIC = forms.NumberInput({"placeholder": _("Automatic")})


class TrainingForm(AdminForm):
    method = forms.ChoiceField(
        label=_("Method"),
        choices=[(Method.BEST, _("Best")), (Method.PAPER, _("The two papers exactly"))],
        required=False,
    )
    full = forms.BooleanField(
        label=_("Learn every tag again"),
        help_text=_("Otherwise, if a large library has only gained a few photos, only their new tags are learned."),
        required=False,
    )
    t = forms.FloatField(
        label=_("Subsumption threshold (t)"),
        help_text=_("The share of a child's photos that must carry the parent too. Schmitz used 0.8."),
        required=False,
        widget=AUTOMATIC,
    )
    min_photos = forms.IntegerField(
        label=_("Fewest photos (Dmin)"),
        help_text=_("Rarer tags get no induced relation."),
        min_value=1,
        max_value=LARGEST_THRESHOLD,
        required=False,
        widget=AUTOMATIC,
    )
    min_owners = forms.IntegerField(
        label=_("Fewest owners (Umin)"),
        help_text=_("Nor do tags that fewer people use."),
        min_value=1,
        max_value=LARGEST_THRESHOLD,
        required=False,
        widget=AUTOMATIC,
    )
    wikipedia = LinesField(
        label=_("Dumps"),
        help_text=_(
            "Files on the server (* matches several), or the name of a wiki to download, such as simplewiki. "
            "With none, the tag model stays as it is."
        ),
    )
    setting = forms.ChoiceField(
        label=_("Favour"),
        choices=[("recall", _("Recall: classify more articles")), ("precision", _("Precision: make fewer mistakes"))],
        required=False,
    )


class SiteSettingsForm(AdminForm):
    public = forms.BooleanField(
        label=_("The library is public"),
        help_text=_("Anyone who can reach the site may browse without signing in. Private photos stay with admins."),
        required=False,
    )
    approved_only = forms.BooleanField(
        label=_("Show only approved relations"),
        help_text=_("What the model proposes stays out of the trees until a moderator agrees."),
        required=False,
    )
    show_folders = forms.BooleanField(label=_("Show the names of folders"), required=False)
    show_file_names = forms.BooleanField(label=_("Show the names of files"), required=False)
    show_people = forms.BooleanField(
        label=_("Show the names of people in the pictures"),
        help_text=_("Otherwise only admins see these three, or find photos by them. Tags always show."),
        required=False,
    )
    train_every = forms.IntegerField(
        label=_("Hours between trainings"),
        help_text=_("24 is daily, 168 is weekly, 0 is never."),
        min_value=0,
        max_value=HOURS_IN_A_YEAR,
    )
    train_after_import = forms.BooleanField(
        label=_("Train after each import"),
        help_text=_("Without it, new tags get a category at once, and their relations at the next training."),
        required=False,
    )
