"""API tokens, sent as `Authorization: Bearer TOKEN`."""

from django.http import HttpRequest
from rest_framework.authentication import TokenAuthentication
from rest_framework.request import Request

from pipeline.models import ApiToken, User


def presented_token(request: HttpRequest) -> str | None:
    """Other schemes are left alone: a proxy in front may use Basic."""
    scheme, _, token = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
    return token.strip() if scheme.lower() in ("bearer", "token") else None


def holder_of(token: str) -> User | None:
    return User.objects.filter(is_active=True, tokens__digest=ApiToken.digest_of(token)).first()


class BearerAuthentication(TokenAuthentication):
    """The access middleware has checked the token. A request that carries one needs no CSRF check."""

    keyword = "Bearer"

    def authenticate(self, request: Request) -> tuple[User, None] | None:
        user = request._request.user if presented_token(request) else None
        return (user, None) if isinstance(user, User) else None
