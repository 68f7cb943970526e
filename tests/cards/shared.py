"""Abilities that cards of several colours have in common."""

from tests.cards.driver import deploy


def check_flipping_and_tucking_two(card, location):
    for first, second in (("eo", "lorn"), ("lorn", "eo")):
        table = deploy(card, location, deck="eo lorn sefi", **{location: "nero"})
        table.pick(first, among="eo lorn")
        table.expect_gain(deck="sefi", **{location: f"nero {first} {second} {card}"})
    deploy(card, location, deck="eo").expect_stop(deck="", **{location: f"eo {card}"})
    deploy(card, location, deck="").expect_stop()
    deploy(card, "luna" if location == "mars" else "mars").expect_gain()
