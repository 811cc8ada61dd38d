"""The endpoints: each checks its input and calls what the pages call."""

from itertools import islice
from typing import Any

import msgspec
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers, status
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from accounts.permissions import IsModerator, person
from moderation import deciding, history, inputs, queue, trees, undoing
from moderation.api import replies
from moderation.api.replies import Decided, Refusal
from moderation.cards import card_of
from moderation.context import Context
from moderation.inputs import checked
from moderation.refusals import Refused
from moderation.reports import file_report
from pipeline.core.categories import Facet

FAULTS = {
    400: OpenApiResponse(OpenApiTypes.OBJECT, "What is wrong, by the name of the field."),
    401: OpenApiResponse(OpenApiTypes.OBJECT, "Sign in, or send a token."),
    403: OpenApiResponse(OpenApiTypes.OBJECT, "It is beyond your role or your branches."),
    404: OpenApiResponse(Refusal, "A term or a number names nothing."),
}
REFUSALS = FAULTS | {409: OpenApiResponse(Refusal, "Decided already, or it would make a cycle or a contradiction.")}


class SliceSerializer(serializers.Serializer[Any]):
    limit = serializers.IntegerField(default=10, min_value=1, max_value=100)
    offset = serializers.IntegerField(default=0, min_value=0, max_value=10_000)


class TermSerializer(serializers.Serializer[Any]):
    term = inputs.term("Any term of the concept.")


def reply(value: object, code: int = status.HTTP_200_OK) -> Response:
    return Response(msgspec.to_builtins(value), code)


@extend_schema(tags=["moderation"])
class Endpoint(APIView):
    permission_classes: Any = [IsModerator]

    def handle_exception(self, exc: Exception) -> Response:
        return reply(Refusal.of(exc), exc.status) if isinstance(exc, Refused) else super().handle_exception(exc)


class Queue(Endpoint):
    @extend_schema(parameters=[inputs.ScopeSerializer, SliceSerializer], responses={200: replies.Cards} | FAULTS)
    def get(self, request: Request) -> Response:
        """The open questions with their evidence, the most valuable first.

        Answered and skipped questions leave the queue, so a client that answers asks for the first page again.
        """
        context, wanted = Context(person(request)), checked(SliceSerializer, request.query_params)
        scope = checked(inputs.ScopeSerializer, request.query_params)
        if scope.branch:
            context.concept(scope.branch)
        proposals = queue.questions(context, scope)
        end = wanted["offset"] + wanted["limit"]
        cards = [card_of(context, proposal) for proposal in islice(proposals, wanted["offset"], end)]
        return reply(replies.Cards(cards, _link(request, "offset", end if next(proposals, None) else None)))


class Answers(Endpoint):
    @extend_schema(request=inputs.AnswerSerializer, responses={201: Decided} | REFUSALS)
    def post(self, request: Request) -> Response:
        """Answer a question: send the fields of a card's `question`, and one of its `verdicts`."""
        decision = deciding.answer(person(request), checked(inputs.AnswerSerializer, request.data))
        return reply(Decided.of(decision), status.HTTP_201_CREATED)


class Skips(Endpoint):
    @extend_schema(request=inputs.AskedSerializer, responses={204: None} | FAULTS)
    def post(self, request: Request) -> Response:
        """Leave a question to the other moderators."""
        queue.skip(Context(person(request)), checked(inputs.AskedSerializer, request.data))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(responses={204: None} | FAULTS)
    def delete(self, request: Request) -> Response:
        """Bring back all that you have skipped."""
        person(request).skips.all().delete()
        return Response(status=status.HTTP_204_NO_CONTENT)


class Children(Endpoint):
    @extend_schema(request=inputs.TicksSerializer, responses={200: replies.TickedOff} | FAULTS)
    def post(self, request: Request) -> Response:
        """Approve and reject many children of one parent. Those that are refused do not hold up the rest."""
        ticked = deciding.tick_off(person(request), **checked(inputs.TicksSerializer, request.data))
        return reply(replies.TickedOff([*map(Decided.of, ticked.decisions)], [*map(Refusal.of, ticked.refusals)]))


class Trees(Endpoint):
    @extend_schema(parameters=[inputs.FindSerializer], responses={200: replies.Forest} | FAULTS)
    def get(self, request: Request) -> Response:
        """The roots of the three trees, and the concepts that match a name."""
        context, text = Context(person(request)), checked(inputs.FindSerializer, request.query_params)["find"]
        return reply(
            replies.Forest([trees.family(context, None, facet) for facet in Facet], trees.search(context, text))
        )


class Concept(Endpoint):
    @extend_schema(parameters=[TermSerializer], responses={200: trees.Outline} | FAULTS)
    def get(self, request: Request) -> Response:
        """A concept's parents, children and spellings, for editing."""
        context = Context(person(request))
        return reply(trees.outline(context, context.concept(checked(TermSerializer, request.query_params)["term"])))


class Edits(Endpoint):
    @extend_schema(request=inputs.EditSerializer, responses={201: Decided} | REFUSALS)
    def post(self, request: Request) -> Response:
        """Move, detach, rename, merge, split, recategorise, hide or add a concept."""
        decision = deciding.edit(person(request), checked(inputs.EditSerializer, request.data))
        return reply(Decided.of(decision), status.HTTP_201_CREATED)


class Decisions(Endpoint):
    @extend_schema(parameters=[inputs.HistorySerializer], responses={200: replies.Decisions} | FAULTS)
    def get(self, request: Request) -> Response:
        """Who decided what and when, the newest first."""
        record = history.record(Context(person(request)), **checked(inputs.HistorySerializer, request.query_params))
        return reply(replies.Decisions([*map(Decided.of, record.decisions)], _link(request, "before", record.before)))


class Undo(Endpoint):
    @extend_schema(request=inputs.UndoSerializer, responses={200: replies.Decisions} | REFUSALS)
    def post(self, request: Request) -> Response:
        """Undo some decisions, or all of one person's."""
        undone = undoing.undo(person(request), **checked(inputs.UndoSerializer, request.data))
        return reply(replies.Decisions([*map(Decided.of, undone)]))


class Reports(Endpoint):
    permission_classes = [AllowAny]

    @extend_schema(request=inputs.ReportSerializer, responses={204: None, 429: Refusal} | FAULTS)
    def post(self, request: Request) -> Response:
        """Tell the moderators of a mistake. Anyone who can see the library may."""
        file_report(request, **checked(inputs.ReportSerializer, request.data))
        return Response(status=status.HTTP_204_NO_CONTENT)


def _link(request: Request, name: str, value: int | None) -> str | None:
    return None if value is None else replace_query_param(request.get_full_path(), name, value)
