"""The HTTP API and the page that plays through it. Needs the `server` extra.

`sumitaire serve` runs it; `create_app` gives the ASGI application, to run or mount elsewhere.
"""

from sumitaire.server._app import create_app

__all__ = ["create_app"]
