"""What an admin says of the things that were seen in pictures."""

from django import forms

from pipeline.models import Photo


class SeenForm(forms.Form):
    term = forms.CharField(strip=False)
    photos = forms.ModelMultipleChoiceField(Photo.objects.only("pk"))
    verdict = forms.ChoiceField(choices=[("accept", "accept"), ("reject", "reject")])
