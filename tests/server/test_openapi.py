import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, settings
from schemathesis.specs.openapi import checks

from sumitaire.server import create_app

APP = create_app(timeout=0.2)
EXAMPLES = {
    f"{path} {name}": (path, example["value"])
    for path, methods in APP.openapi()["paths"].items()
    if "post" in methods
    for name, example in methods["post"]["requestBody"]["content"]["application/json"][
        "examples"
    ].items()
}

# Not positive_data_acceptance: no schema can say which texts are games, cards or legal moves.
CHECKS = [
    schemathesis.checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
    checks.negative_data_rejection,
    checks.unsupported_method,
]
schema = schemathesis.openapi.from_asgi("/openapi.json", APP)


@pytest.mark.parametrize(("path", "body"), EXAMPLES.values(), ids=EXAMPLES)
def test_every_example_works(client, path, body):
    response = client.post(path, json=body)
    assert response.status_code == 200, response.text


@schema.parametrize()
@settings(
    max_examples=15,
    derandomize=True,
    deadline=None,
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=list(HealthCheck),
)
def test_generated_requests_get_documented_answers(case):
    case.call_and_validate(checks=CHECKS)
