"""Filters that every template has."""

from django import template

from pipeline.wording import worded

register = template.Library()
register.filter(worded)
