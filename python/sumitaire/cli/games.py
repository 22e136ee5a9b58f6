"""`sumitaire games`: list the built-in games."""

from sumitaire import _api
from sumitaire.cli._arguments import json_option
from sumitaire.cli._exit import command
from sumitaire.cli._output import emit, say


@command
@json_option
def games(*, as_json: bool) -> None:
    """List the built-in games, with their options and defaults."""
    listed = _api.call("games")["games"]
    width = max(len(game["name"]) for game in listed)
    for game in listed:
        options = {option: game["options"][option] for option in game["choices"]}
        if as_json:
            emit({"name": game["name"], "description": game["description"], "options": options})
            continue
        say(f"{game['name']:{width}}  {game['description']}")
        if options:
            spelled = ",".join(f"{key}={_spell(value)}" for key, value in options.items())
            say(f"{'':{width}}  options: {spelled}")


def _spell(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)
