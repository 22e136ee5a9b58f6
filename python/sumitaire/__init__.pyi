from . import reference as reference
from ._advice import (
    Alternative as Alternative,
    Card as Card,
    Chance as Chance,
    Difficulty as Difficulty,
    Hindsight as Hindsight,
    Hint as Hint,
    Playout as Playout,
    Reason as Reason,
    Review as Review,
    ReviewedMove as ReviewedMove,
    autoplay as autoplay,
    difficulty as difficulty,
    find_deal as find_deal,
    hint as hint,
    reshuffle_chance as reshuffle_chance,
    review as review,
)
from ._core import (
    GRADES as GRADES,
    PLAYERS as PLAYERS,
    Game as Game,
    IllegalMoveError as IllegalMoveError,
    Move as Move,
    NotationError as NotationError,
    Place as Place,
    Position as Position,
    PositionError as PositionError,
    Solution as Solution,
    Verdict as Verdict,
    games as games,
    parse_moves as parse_moves,
    solve as solve,
    solve_many as solve_many,
    solve_moves as solve_moves,
)
from ._lines import BestLine as BestLine, optimize as optimize
from ._proofs import (
    Certificate as Certificate,
    Check as Check,
    LossReason as LossReason,
    check as check,
    prove as prove,
    why_lost as why_lost,
)
from ._rare import RareLosses as RareLosses, rare_losses as rare_losses
from ._read import Entry as Entry, read_deals as read_deals
from .analysis import (
    Comparison as Comparison,
    Report as Report,
    analyze as analyze,
    compare as compare,
    summarize as summarize,
)

__version__: str
