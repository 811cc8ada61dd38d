"""The forms of signing in, joining and the profile."""

from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm, UsernameField
from django.utils.translation import gettext_lazy as _

from accounts.attempts import limited
from pipeline.models import User


class SignInForm(AuthenticationForm):
    error_messages = {**AuthenticationForm.error_messages, "invalid_login": _("The username or the password is wrong.")}

    def clean(self) -> dict[str, Any]:
        if not self.errors and self.request:
            limited(self.request, self.cleaned_data["username"], super().clean)
        return self.cleaned_data


class JoinForm(UserCreationForm):
    class Meta:
        model = User
        fields = ["username"]
        field_classes = {"username": UsernameField}
        help_texts = {"username": _("Letters, digits and @ . + - _")}


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What the token is for"), max_length=100)
