"""URLs of the visitor's pages and the read API."""

from django.urls import path
from django.views.generic import TemplateView

app_name = "browse"
urlpatterns = [
    path("", TemplateView.as_view(template_name="base.html"), name="home"),
    path("photos/", TemplateView.as_view(template_name="base.html"), name="photos"),
]
