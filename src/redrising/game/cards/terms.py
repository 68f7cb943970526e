"""The game's fixed words and numbers."""

COLOURS = (
    "gold",
    "silver",
    "white",
    "copper",
    "blue",
    "yellow",
    "green",
    "violet",
    "orange",
    "gray",
    "brown",
    "obsidian",
    "pink",
    "red",
)
LOCATIONS = ("jupiter", "mars", "luna", "institute")
HOUSES = ("apollo", "ceres", "diana", "jupiter", "mars", "minerva")

TRACKS = ("helium", "fleet", "influence")
HELIUM, FLEET, INFLUENCE = TRACKS

DIE_FACES = ("fleet", "helium", "sovereign", "influence", "banish", "reveal")
LOCATION_BONUS = {
    "jupiter": "fleet",
    "mars": "helium",
    "luna": "sovereign",
    "institute": "influence",
}

MIN_PLAYERS, MAX_PLAYERS = 2, 6
TRACK_LIMIT = 10  # Fleet and Influence; Helium has none
END_MARK = 7
NEUTRAL_INFLUENCE = 3  # with two players


def starting_hand_size(house: str | None) -> int:
    return 6 if house == "ceres" else 5
