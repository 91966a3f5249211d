"""Schemathesis, against the club's own OpenAPI document."""

import os
from itertools import product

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
from tests.harness.push_service import Subscription
from tests.harness.scene import set_scene
from tests.lobby.pairing.members import wanting
from tests.test_permissions import BODY

EXAMPLES = int(os.environ.get("SCHEMA_EXAMPLES", "5"))  # for each operation
AGREEMENT = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
]
# What an operation needs, beyond the usual body, to succeed.
SOUND = {
    "POST me/deletion/": {"name": "north"},
    "POST me/devices/": Subscription("https://fcm.googleapis.com/never-called", None).as_json(),
    "POST championships/": {"name": "Winter Cup"},
    "GET matches/{match_id}/review/": {"hand": 1},
    "POST matches/{match_id}/mistakes/{number}/": {"action": "knock", "card": "8c"},
    "POST moderation/players/{name}/sanctions/": {"kind": "warning"},
    "PATCH championships/{id}/": {"name": "Spring Cup"},
    "PATCH organiser/members/{name}/": {"name": "Nina"},
    "POST organiser/newcomers/": {"text": "Nina, nina@example.org"},
    "POST organiser/members/{name}/help/": {"form": "link"},
    "POST organiser/members/{name}/address/": {"email": "new@example.org"},
    "PUT me/pairing/": {"matches": 2},
    "POST organiser/pairing/seat/": {"first": "one", "second": "other"},
    "POST me/away/": {"days": 2},
    "POST moderation/complaints/{complaint_id}/decision/": {"outcome": "dismissed"},
    "POST moderation/appeals/{appeal_id}/decision/": {"outcome": "denied"},
}
# Every other operation must succeed at least once, or its answer would go unchecked.
NEVER_SUCCEED = {}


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
    wanting(1, "one", "other")
    ids = set_scene(north, south, make_player("west", is_moderator=True))
    return {f"{name}_id": [id_] for name, id_ in ids.items()} | {
        "match_id": [
            ids[name]
            for name in (
                "running",
                "ended",
                "practice",
                "reviewed",
                "championship_match",
                "unthanked",
            )
        ],
        "invitation_id": [ids["by_name"], ids["by_link"]],
        "name": ["west", "south", make_player("newcomer").name],
        "number": [4, 1],
        "token": [ids["replay"]],
    }


def ways_to_call(operation, real_ids, callers):
    names = [parameter.name for parameter in operation.path_parameters]
    for ids, caller in product(product(*(real_ids.get(n, ["1"]) for n in names)), callers):
        yield dict(zip(names, ids, strict=True)), caller


@pytest.mark.both_databases
@pytest.mark.slow
def test_no_request_gets_a_500_or_an_answer_that_differs_from_the_document(
    application, real_ids, north, south, monkeypatch
):
    monkeypatch.setattr("django.conf.settings.GINCLUB_LOCAL_MAIL", False)
    admin = make_player("admin", is_admin=True)
    tokens = {player: AuthToken.objects.create(player)[1] for player in (north, south, admin)}
    load_all_checks()
    checks, never_succeeded = CHECKS.get_by_names(AGREEMENT), set()

    def succeeds(case, caller):
        with transaction.atomic():
            answer = case.call(
                headers={"Authorization": f"Bearer {tokens[caller]}", "Accept-Encoding": "identity"}
            )
            transaction.set_rollback(True)
        case.validate_response(answer, checks=checks)
        return answer.status_code < 300

    def sound_case(operation, ids):
        sound = SOUND.get(operation.label.replace("/api/v1/", ""), {})
        if operation.body:
            return operation.Case(path_parameters=ids, body=BODY | sound)
        return operation.Case(path_parameters=ids, query=sound)

    @settings(max_examples=EXAMPLES, phases=[Phase.generate])
    @given(st.data())
    def try_out(operation, ids, caller, data):
        modes = list(GenerationMode) if operation.body or operation.query else []
        mode = data.draw(st.sampled_from([GenerationMode.POSITIVE, *modes]))
        case = data.draw(operation.as_strategy(generation_mode=mode))
        succeeds(case, caller)
        if ids:
            case.path_parameters = ids
            succeeds(case, caller)

    schema = schemathesis.openapi.from_wsgi("/api/v1/schema/", application)
    for operation in (result.ok() for result in schema.get_all_operations()):
        ways = list(ways_to_call(operation, real_ids, tokens))
        working = [(ids, who) for ids, who in ways if succeeds(sound_case(operation, ids), who)]
        if not working:
            never_succeeded.add(operation.label.replace("/api/v1/", ""))
        try_out(operation, *(working or ways)[0])
    assert never_succeeded == NEVER_SUCCEED.keys(), "\n".join(sorted(never_succeeded))
