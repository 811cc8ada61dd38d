"""Signing in, joining by invitation, resetting a password, and the profile page."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.contrib.messages.views import SuccessMessageMixin
from django.core.exceptions import NON_FIELD_ERRORS
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts import attempts
from accounts.branches import branch_labels
from accounts.forms import JoinForm, SignInForm, TokenForm
from accounts.invitations import RESET_TOKENS
from accounts.one_time import show_once
from accounts.permissions import person
from pipeline.models import ApiToken, Invitation, SiteSettings, User


class SignIn(auth_views.LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"
    extra_context = {"has_admin": lambda: User.admins().exists()}

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        attempts.remember_browser(response, form.get_user().username)
        return response

    def form_invalid(self, form: Any) -> HttpResponse:
        response = super().form_invalid(form)
        if form.has_error(NON_FIELD_ERRORS, attempts.TOO_MANY):
            response.status_code = 429
            response["Retry-After"] = attempts.WINDOW.seconds
        return response


class ResetPassword(auth_views.PasswordResetConfirmView):
    """It signs the person in, so it is also the way past the limit on attempts."""

    template_name = "accounts/password.html"
    token_generator = RESET_TOKENS
    post_reset_login = True
    success_url = reverse_lazy("accounts:profile")

    def render_to_response(self, context: dict[str, Any], **options: Any) -> HttpResponse:
        return super().render_to_response(context, **options) if self.validlink else _spent(self.request)

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        attempts.remember_browser(response, form.user.username)
        messages.success(self.request, _("Your new password is set."))
        return response


class ChangePassword(SuccessMessageMixin, auth_views.PasswordChangeView):
    template_name = "accounts/password.html"
    success_url = reverse_lazy("accounts:profile")
    success_message = _("Your new password is set.")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, secret: str) -> HttpResponse:
    matching = Invitation.open().filter(digest=Invitation.digest_of(secret))
    if not (invitation := matching.first()):
        return _spent(request)
    newcomer = User(role=invitation.role, branches=invitation.branches)
    form = JoinForm(request.POST if request.method == "POST" else None, instance=newcomer)
    if not form.is_valid():
        return render(request, "accounts/join.html", {"form": form, "invitation": invitation})
    with transaction.atomic():
        SiteSettings.objects.select_for_update().get_or_create(pk=1)  # of two who use one link, the second is refused
        if not matching.delete()[0]:
            return _spent(request)
        form.save()
        if newcomer.is_admin:
            Invitation.objects.filter(first_admin=True).delete()
    login(request, newcomer)
    messages.success(request, _("Welcome, %(person)s.") % {"person": newcomer.username})
    response = redirect("browse:home")
    attempts.remember_browser(response, newcomer.username)
    return response


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def profile(request: HttpRequest) -> HttpResponse:
    form = TokenForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        secret = ApiToken.issue(user=request.user, name=form.cleaned_data["name"])[1]
        show_once(request, secret, str(_("The token is made.")))
        return redirect("accounts:profile")
    user = person(request)
    context = {"form": form, "tokens": user.tokens.all(), "branches": branch_labels(user.branches)}
    return render(request, "accounts/profile.html", context)


@login_required
@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    token = get_object_or_404(person(request).tokens, pk=pk)
    token.delete()
    messages.success(request, _("The token “%(name)s” is revoked.") % {"name": token.name})
    return redirect("accounts:profile")


def _spent(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/spent.html", status=404)
