"""What the fuzz targets in rust/fuzz have found."""

import sumitaire as sm
from deal_files import deals_in
from refusals import refused


def test_a_name_with_a_lone_apostrophe_reads_back():
    game = sm.Game("custom:name=a-'-b,steps=1")
    assert game.name == "a-b"
    assert sm.Game(str(game)) == game


def test_a_single_card_must_be_one_of_the_games():
    view = sm.Game("custom:foundations=123").deal(1).view().play("s-p1")
    with refused("not_a_card"):
        view.turn("T")


def test_a_label_that_runs_over_the_lines_of_a_quoted_cell():
    assert deals_in('7\n"a long first line of a deal\nb: K",\n8')[::2] == [7, 8]


def test_suits_among_new_fans_are_not_packed_with_the_ranks():
    assert str(sm.Move("redeal: d 2 0 2")) == "redeal:202"
    assert str(sm.Move("redeal: 2s 3c / 4h")) == "redeal:23/4"
