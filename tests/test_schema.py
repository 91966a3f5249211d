"""Schemathesis, against the club's own OpenAPI document."""

import os

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.management import call_command
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from knox.models import AuthToken
from schemathesis import GenerationMode
from schemathesis.checks import CHECKS, load_all_checks

from tests.harness.players import make_player
from tests.harness.scene import set_scene

EXAMPLES = int(os.environ.get("SCHEMA_EXAMPLES", "5"))  # for each operation
AGREEMENT = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
]


def test_the_document_is_valid_and_guesses_nothing(tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yml")
    assert "/api/v1/matches/{match_id}/moves/" in (tmp_path / "schema.yml").read_text()


@pytest.fixture
def application(db):
    """As with Django's test client, a request must leave the test's connection open."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield WSGIHandler()
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.fixture
def real_ids(north, south):
    """Guessed ids would find nothing but 404."""
    ids = set_scene(north, south, make_player("west", is_moderator=True))
    return {f"{name}_id": [id_] for name, id_ in ids.items()} | {
        "match_id": [
            ids[name] for name in ("running", "ended", "practice", "reviewed", "championship_match")
        ],
        "invitation_id": [ids["by_name"], ids["by_link"]],
        "name": ["west"],
        "token": [ids["replay"]],
    }


@pytest.mark.slow
def test_no_request_gets_a_500_or_an_answer_that_differs_from_the_document(
    application, real_ids, north, south
):
    admin = make_player("admin", is_admin=True)
    tokens = {player: AuthToken.objects.create(player)[1] for player in (north, south, admin)}
    load_all_checks()
    checks, succeeded = CHECKS.get_by_names(AGREEMENT), set()

    def send(case, caller):
        with transaction.atomic():
            answer = case.call(headers={"Authorization": f"Bearer {tokens[caller]}"})
            transaction.set_rollback(True)
        case.validate_response(answer, checks=checks)
        if answer.status_code < 300:
            succeeded.add(case.operation.label)

    @settings(max_examples=EXAMPLES, phases=[Phase.generate])
    @given(st.data())
    def try_out(operation, data):
        modes = list(GenerationMode) if operation.body or operation.query else []
        mode = data.draw(st.sampled_from([GenerationMode.POSITIVE, *modes]))
        case = data.draw(operation.as_strategy(generation_mode=mode))
        for_staff = any(
            part in operation.path
            for part in ("/moderation/", "/organiser/", "/status/", "/championships/")
        )
        send(case, north)
        for name in case.path_parameters or [None]:
            for real in real_ids.get(name, [None]):
                if name:
                    case.path_parameters[name] = real
                for caller in [admin] if for_staff else [north, south]:
                    send(case, caller)

    schema = schemathesis.openapi.from_wsgi("/api/v1/schema/", application)
    operations = {result.ok().label: result.ok() for result in schema.get_all_operations()}
    for operation in operations.values():
        try_out(operation)
    assert len(succeeded) > 0.8 * len(operations), operations.keys() - succeeded
