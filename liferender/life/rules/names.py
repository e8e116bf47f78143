"""Well-known rules by name. Case, spaces, hyphens and apostrophes do not matter."""

from liferender.library import folded

NAMED_RULES = {
    # Birth and survival
    "life": "B3/S23",
    "2x2": "B36/S125",
    "3-4-life": "B34/S34",
    "amoeba": "B357/S1358",
    "anneal": "B4678/S35678",
    "antilife": "B0123478/S01234678",
    "assimilation": "B345/S4567",
    "bacteria": "B34/S456",
    "coagulations": "B378/S235678",
    "coral": "B3/S45678",
    "day-and-night": "B3678/S34678",
    "diamoeba": "B35678/S5678",
    "dotlife": "B3/S023",
    "drylife": "B37/S23",
    "eightlife": "B3/S238",
    "flock": "B3/S12",
    "fredkin": "B1357/S02468",
    "geology": "B3578/S24678",
    "gnarl": "B1/S1",
    "grounded-life": "B35/S23",
    "h-trees": "B1/S012345678",
    "highlife": "B36/S23",
    "holstein": "B35678/S4678",
    "honeylife": "B38/S238",
    "iceballs": "B25678/S5678",
    "inverselife": "B0123478/S34678",
    "life-without-death": "B3/S012345678",
    "live-free-or-die": "B2/S0",
    "longlife": "B345/S5",
    "lowdeath": "B368/S238",
    "lowlife": "B3/S13",
    "maze": "B3/S12345",
    "mazectric": "B3/S1234",
    "morley": "B368/S245",
    "pedestrian-life": "B38/S23",
    "pseudo-life": "B357/S238",
    "replicator": "B1357/S1357",
    "seeds": "B2/S",
    "serviettes": "B234/S",
    "snowlife": "B3/S1237",
    "stains": "B3678/S235678",
    "vote": "B5678/S45678",
    "walled-cities": "B45678/S2345",
    # Isotropic
    "just-friends": "B2-a/S12",
    "leaplife": "B2n3/S23-q",
    "salad": "B2i34c/S2-i3",
    "snowflakes": "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e",
    "tlife": "B3/S2-i34q",
    # Generations
    "bombers": "345/24/25",
    "brians-brain": "/2/3",
    "fireworks": "2/13/21",
    "frogs": "12/34/3",
    "star-wars": "345/2/4",
    # Larger than Life
    "bugs": "R5,C0,M1,S34..58,B34..45,NM",
    "globe": "R8,C0,M0,S163..223,B74..252,NM",
    "waffle": "R7,C0,M1,S100..200,B75..170,NM",
    # History
    "LifeHistory": "LifeHistory",
}
# From Mirek Wójtowicz's MCell. Many are plain words, so a rule file of such a name comes first.
MCELL_RULES = {
    "banners": "2367/3457/5",
    "belzhab": "23/23/8",
    "belzhab-sediment": "145678/23/8",
    "bloomerang": "234/34678/24",
    "brain-6": "6/246/3",
    "burst": "0235678/3468/9",
    "burst-ii": "235678/3468/9",
    "caterpillars": "124567/378/4",
    "chenille": "05678/24567/6",
    "circuit-genesis": "2345/1234/8",
    "cooties": "23/2/8",
    "ebb-and-flow": "012478/36/18",
    "ebb-and-flow-ii": "012468/37/18",
    "faders": "2/2/25",
    "flaming-starbows": "347/23/8",
    "frozen-spirals": "356/23/6",
    "glisserati": "035678/245678/7",
    "glissergy": "035678/245678/5",
    "lava": "12345/45678/8",
    "lines": "012345/458/3",
    "living-on-the-edge": "345/3/6",
    "meteor-guns": "01245678/3/8",
    "nova": "45678/2478/25",
    "orthogo": "3/2/4",
    "prairie-on-fire": "345/34/6",
    "rainzha": "2/23/8",
    "rake": "3467/2678/6",
    "sedimental": "45678/25678/4",
    "snake": "03467/25/6",
    "softfreeze": "13458/38/6",
    "spirals": "2/234/5",
    "sticks": "3456/2/6",
    "swirl": "23/34/8",
    "thrillgrill": "1234/34/48",
    "transers": "345/26/5",
    "transers-ii": "0345/26/6",
    "wanderers": "345/34678/5",
    "worms": "3467/25/6",
    "xtasy": "1456/2356/16",
    "bugsmovie": "R10,C0,M1,S123..212,B123..170,NM",
    "majorly": "R7,C0,M1,S113..225,B113..225,NM",
    "modern-art": "R10,C255,M1,S2..3,B3..3,NM",
}
_SYNONYMS = {
    "conway": "life",
    "conways-life": "life",
    "conways-game-of-life": "life",
    "game-of-life": "life",
    "boscos-rule": "bugs",
    "flakes": "life-without-death",
    "inkspot": "life-without-death",
    "move": "morley",
    "persian-rug": "serviettes",
    "pulsar-life": "eightlife",
    "replicator-2": "fredkin",
    "vote-4/5": "anneal",
    "langtons-loop": "langtons-loops",
    # What older versions of Golly wrote
    "jvn-32": "nobili32",
    "modjvn-32": "hutton32",
}


def usual_name(name: str) -> str:
    """The name that a rule is listed under, folded."""
    key = folded(name)
    return next((folded(usual) for other, usual in _SYNONYMS.items() if folded(other) == key), key)


def notation_of(name: str, rules: dict[str, str] = NAMED_RULES) -> str | None:
    key = usual_name(name)
    return next((notation for known, notation in rules.items() if folded(known) == key), None)
