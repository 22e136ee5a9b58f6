"""Example requests for the OpenAPI description. The tests send every one of them."""

from typing import Any

from fastapi import Body

_SEEN = "calculation v1 foundations=A23/24/3/4 piles=K/Q9/-/- stock=7?"
_TABLE = {
    "game": "calculation",
    "foundations": [{"cards": [1, 2, 3]}, {"cards": [2, 4]}, {"cards": [3]}, {"cards": [4]}],
    "piles": [[13], [12, 9], [], []],
    "face_up": 7,
}


def _body(**examples: dict[str, Any]) -> Any:
    return Body(
        openapi_examples={
            name: {"summary": name.replace("_", " ").capitalize(), "value": value}
            for name, value in examples.items()
        }
    )


DEAL = _body(
    by_number={"game": "calculation", "deal": 7},
    as_a_player_sees_it={"game": "sir-tommy", "deal": "18446744073709551615", "view": True},
    by_cards={"game": "short-chain", "cards": "1897/6392/1347/1897/6392/1347/1897/6392/1347"},
    winnable={"game": "short-chain:fan=3", "difficulty": "any", "start": 100},
    at_a_difficulty={"game": "calculation", "difficulty": "easy"},
)
MOVES = _body(of_a_deal={"game": "short-chain", "deal": 7}, of_a_position={"position": _SEEN})
PLAY = _body(
    from_the_deal={"game": "calculation", "deal": 7, "moves": ["s-p1", "s-p2"], "view": True},
    with_real_cards={"position": _SEEN, "move": "s-p3", "turn": 13},
)
SOLVE = _body(
    a_deal={"game": "calculation", "deal": 7},
    in_mid_game={"game": "calculation", "deal": "pysol:617", "moves": "s-p1 s-p2", "timeout": 0.5},
)
HINT = _body(
    in_notation={"position": _SEEN},
    card_by_card={"position": _TABLE, "player": "fast"},
)
REVIEW = _body(a_game_so_far={"game": "calculation", "deal": 7, "moves": ["s-p1", "s-p1", "s-p2"]})
