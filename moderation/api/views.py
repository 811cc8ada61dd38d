"""The endpoints: each checks its input and calls what the pages call."""

from itertools import islice
from typing import Any

import msgspec
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import status
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from accounts.permissions import IsModerator, person
from moderation import deciding, history, queue, trees, undoing
from moderation.api import replies, serializers
from moderation.api.replies import Decided, Refusal
from moderation.api.serializers import validated
from moderation.cards import card_of
from moderation.context import Context
from moderation.effects import Effect, effect_of
from moderation.refusals import Refused
from moderation.reports import file_report
from pipeline.core.categories import Facet
from pipeline.models import Decision

FAULTS = {
    400: OpenApiResponse(OpenApiTypes.OBJECT, "What is wrong, by the name of the field."),
    401: OpenApiResponse(OpenApiTypes.OBJECT, "Sign in, or send a token."),
    403: OpenApiResponse(OpenApiTypes.OBJECT, "It is beyond your role or your branches."),
    404: OpenApiResponse(Refusal, "A term or a number names nothing."),
}
REFUSALS = FAULTS | {409: OpenApiResponse(Refusal, "Decided already, or it would make a cycle or a contradiction.")}


def reply(value: object, code: int = status.HTTP_200_OK) -> Response:
    return Response(msgspec.to_builtins(value), code)


@extend_schema(tags=["moderation"])
class ModerationView(APIView):
    permission_classes: Any = [IsModerator]

    def handle_exception(self, exc: Exception) -> Response:
        return reply(Refusal.of(exc), exc.status) if isinstance(exc, Refused) else super().handle_exception(exc)


class QueueView(ModerationView):
    @extend_schema(
        parameters=[serializers.ScopeSerializer, serializers.SliceSerializer], responses={200: replies.Cards} | FAULTS
    )
    def get(self, request: Request) -> Response:
        """The open questions with their evidence, the most valuable first.

        Answered and skipped questions leave the queue, so a client that answers asks for the first page again.
        """
        context, wanted = Context(person(request)), validated(serializers.SliceSerializer, request.query_params)
        scope = validated(serializers.ScopeSerializer, request.query_params)
        if scope.branch:
            context.concept(scope.branch)
        waiting = queue.questions(context, scope)
        end = wanted["offset"] + wanted["limit"]
        cards = [card_of(context, scored) for scored in islice(waiting, wanted["offset"], end)]
        return reply(replies.Cards(cards, _link(request, "offset", end if next(waiting, None) else None)))


class AnswersView(ModerationView):
    @extend_schema(request=serializers.AnswerSerializer, responses={201: Decided} | REFUSALS)
    def post(self, request: Request) -> Response:
        """Answer a question: send the fields of a card's `question`, and one of its `verdicts`."""
        decision = deciding.answer(person(request), validated(serializers.AnswerSerializer, request.data))
        return reply(_decided(request, [decision])[0], status.HTTP_201_CREATED)


class SkipsView(ModerationView):
    @extend_schema(request=serializers.AskedSerializer, responses={204: None} | FAULTS)
    def post(self, request: Request) -> Response:
        """Leave a question to the other moderators."""
        queue.skip(Context(person(request)), validated(serializers.AskedSerializer, request.data))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(responses={204: None} | FAULTS)
    def delete(self, request: Request) -> Response:
        """Bring back all that you have skipped."""
        person(request).skips.all().delete()
        return Response(status=status.HTTP_204_NO_CONTENT)


class ChildrenView(ModerationView):
    @extend_schema(request=serializers.TicksSerializer, responses={200: replies.TickedOff} | FAULTS)
    def post(self, request: Request) -> Response:
        """Approve and reject many children of one parent. Those that are refused do not hold up the rest."""
        ticked = deciding.tick_off(person(request), **validated(serializers.TicksSerializer, request.data))
        return reply(replies.TickedOff(_decided(request, ticked.decisions), [*map(Refusal.of, ticked.refusals)]))


class TreesView(ModerationView):
    @extend_schema(parameters=[serializers.FindSerializer], responses={200: replies.Forest} | FAULTS)
    def get(self, request: Request) -> Response:
        """The roots of the three trees, and the concepts that match a name."""
        context, text = Context(person(request)), validated(serializers.FindSerializer, request.query_params)["find"]
        return reply(
            replies.Forest([trees.family(context, None, facet) for facet in Facet], trees.search(context, text))
        )


class ConceptView(ModerationView):
    @extend_schema(parameters=[serializers.TermSerializer], responses={200: trees.Outline} | FAULTS)
    def get(self, request: Request) -> Response:
        """A concept's parents, children and spellings, for editing."""
        context = Context(person(request))
        return reply(
            trees.outline(context, context.concept(validated(serializers.TermSerializer, request.query_params)["term"]))
        )


class EditsView(ModerationView):
    @extend_schema(request=serializers.TreeEditSerializer, responses={201: Decided} | REFUSALS)
    def post(self, request: Request) -> Response:
        """Move, detach, rename, merge, split, recategorise, hide or add a concept, or take photos out of one."""
        decision = deciding.edit(person(request), validated(serializers.TreeEditSerializer, request.data))
        return reply(_decided(request, [decision])[0], status.HTTP_201_CREATED)


class PreviewView(ModerationView):
    @extend_schema(request=serializers.TreeEditSerializer, responses={200: Effect} | REFUSALS)
    def post(self, request: Request) -> Response:
        """How many photos an edit would move, and between which branches. Nothing is changed."""
        return reply(effect_of(Context(person(request)), validated(serializers.TreeEditSerializer, request.data)))


class DecisionsView(ModerationView):
    @extend_schema(parameters=[serializers.HistorySerializer], responses={200: replies.DecisionList} | FAULTS)
    def get(self, request: Request) -> Response:
        """Who decided what and when, the newest first."""
        page = history.page(Context(person(request)), **validated(serializers.HistorySerializer, request.query_params))
        return reply(replies.DecisionList(_decided(request, page.decisions), _link(request, "before", page.before)))


class UndoView(ModerationView):
    @extend_schema(request=serializers.UndoSerializer, responses={200: replies.DecisionList} | REFUSALS)
    def post(self, request: Request) -> Response:
        """Undo some decisions, or all of one person's."""
        undone = undoing.undo(person(request), **validated(serializers.UndoSerializer, request.data))
        return reply(replies.DecisionList(_decided(request, undone)))


class ReportsView(ModerationView):
    permission_classes = [AllowAny]

    @extend_schema(request=serializers.ReportSerializer, responses={204: None, 429: Refusal} | FAULTS)
    def post(self, request: Request) -> Response:
        """Tell the moderators of a mistake. Anyone who can see the library may."""
        file_report(request, **validated(serializers.ReportSerializer, request.data))
        return Response(status=status.HTTP_204_NO_CONTENT)


def _decided(request: Request, decisions: list[Decision]) -> list[Decided]:
    context = Context(person(request))
    return [Decided.of(decision, context) for decision in decisions]


def _link(request: Request, name: str, value: int | None) -> str | None:
    return None if value is None else replace_query_param(request.get_full_path(), name, value)
