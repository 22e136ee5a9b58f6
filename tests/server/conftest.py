import re
import subprocess
import sys

import pytest
from fastapi.testclient import TestClient

from sumitaire.server import create_app


@pytest.fixture(scope="module")
def client():
    with TestClient(create_app()) as client:
        yield client


@pytest.fixture(scope="module")
def post(client):
    """Post to /v1/PATH, check the status, and give the answer."""

    def post(path, status=200, **body):
        response = client.post(f"/v1/{path}", json=body)
        assert response.status_code == status, response.text
        return response.json()

    return post


@pytest.fixture(scope="module")
def served():
    """`sumitaire serve` on a free port: its process and its address."""
    command = [sys.executable, "-m", "sumitaire", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            greeting = process.stderr.readline()
            address = re.search(r"http://\S+/", greeting)
            assert address, greeting + process.stderr.read()
            yield process, address[0]
        finally:
            process.kill()
