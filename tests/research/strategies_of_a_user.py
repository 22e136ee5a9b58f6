"""Players as a user would write them, in a module that other processes can import."""


def first(view):
    return view.moves()[0]


def eager(view):
    builds = [move for move in view.moves() if move.target[0] == "foundation"]
    return builds[0] if builds else view.moves()[view.stock_size % len(view.moves())]
