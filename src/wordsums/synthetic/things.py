"""What stories are about. Counted things are plural, and come with the verbs and sizes that suit them."""

from typing import NamedTuple

from wordsums.synthetic.words import Action, actions, items


class Belongings(NamedTuple):
    """Kinds of thing that a person may have, how they come and go, and the most that is plausible."""

    kinds: list[str]
    gains: list[Action]
    losses: list[Action]
    most: int


def _belongings(*rows: tuple[str, str, str, int]) -> list[Belongings]:
    return [Belongings(items(kinds), actions(gains), actions(losses), most) for kinds, gains, losses, most in rows]


# Things that can be handed over, shared out and put into bags.
SMALL_THINGS = _belongings(
    (
        "marbles, stickers, trading cards, tokens, badges",
        "win, buy, find, get/from a cousin",
        "lose, give/to a friend, sell, give away",
        300,
    ),
    (
        "apples, pears, plums, mangoes, peaches, oranges",
        "pick, buy, receive/from a neighbor",
        "sell, use/for jam, throw away, give/to a neighbor",
        150,
    ),
    (
        "cookies, muffins, buns, cupcakes, tarts",
        "bake, make, buy",
        "sell, serve/at a party, hand out, take/to school",
        200,
    ),
    (
        "grapes, cherries, peanuts, crackers, raisins",
        "take/from the kitchen, get/from a friend",
        "eat, drop, give away",
        40,
    ),
    (
        "pencils, crayons, erasers, markers, pens",
        "buy, find, get/from a teacher",
        "lose, lend/to classmates, give away",
        80,
    ),
    (
        "stamps, coins, postcards, shells, fossils",
        "collect, buy, receive/as a gift",
        "sell, donate/to a museum, give/to a cousin, lose",
        900,
    ),
    (
        "novels, comics, magazines, puzzles",
        "buy, receive/as presents, get/at a yard sale",
        "donate, sell, give/to the library",
        120,
    ),
    (
        "roses, tulips, daisies, lilies",
        "pick, cut/from the garden, buy",
        "sell, throw out, give/to a friend",
        150,
    ),
    (
        "beads, buttons, sequins, ribbons",
        "buy, find/in a drawer, get/from an aunt",
        "use/on a costume, lose, give away",
        600,
    ),
)
BELONGINGS = SMALL_THINGS + _belongings(
    (
        "nails, screws, bolts, tiles, bricks",
        "buy, get/from a builder, find/in the shed",
        "use, return/to the store, sell",
        2000,
    ),
    (
        "goats, sheep, hens, cows, ducks",
        "buy, get/from another farm",
        "sell, give/to a neighbor, send/to market",
        400,
    ),
    (
        "points, gems, gold coins",
        "earn/in a game, win, get/as a bonus",
        "lose, spend/on prizes, use",
        5000,
    ),
    (
        "photos, songs, videos, files",
        "download, add, receive",
        "delete, remove, erase",
        2000,
    ),
    (
        "red balloons, blue balloons, green balloons",
        "buy, get/at the fair",
        "pop, hand out, lose",
        60,
    ),
)


class Venue(NamedTuple):
    """Somewhere that things enter and leave."""

    where: str
    kinds: list[str]
    arrivals: list[str]
    departures: list[str]
    most: int


PLACES = [
    Venue(where, items(kinds), items(come), items(go), most)
    for where, kinds, come, go, most in [
        ("on the bus", "children, adults", "got on, climbed aboard", "got off, stepped off", 40),
        ("on the train", "men, women, children", "boarded, got on", "got off, left the train", 400),
        ("in the tree", "sparrows, crows, parrots", "landed, flew in", "flew away, took off", 50),
        ("on the lake", "ducks, geese, swans", "landed, arrived", "flew off, left", 150),
        ("in the parking lot", "cars, vans, trucks", "drove in, arrived", "drove away, left", 500),
        ("in the library", "students, adults", "came in, walked in", "went home, went out", 90),
        ("on the playground", "boys, girls", "came out to play, joined in", "went inside, went home", 90),
        ("in the stadium", "home fans, visiting fans", "came in, entered", "left, went home", 5000),
        (
            "in the warehouse",
            "crates, barrels, sacks",
            "were delivered, were brought in",
            "were shipped, were sold",
            3000,
        ),
        ("on the shelves", "cans, jars, bottles", "were added, were restocked", "were sold, were taken down", 300),
        ("at the shelter", "dogs, cats, rabbits", "were brought in, arrived", "were adopted, found new homes", 80),
        ("in the harbor", "yachts, fishing boats", "sailed in, arrived", "sailed away, set off", 90),
        ("in the park", "oak trees, pine trees", "were planted, were added", "were cut down, were blown down", 400),
        ("in the club", "juniors, seniors", "joined, signed up", "quit, dropped out", 200),
        ("in the garden", "bees, butterflies", "flew in, arrived", "flew away, left", 70),
    ]
]


class Activity(NamedTuple):
    """Something countable that a person does, with the most that is plausible in a day."""

    verb: Action
    kinds: list[str]
    most: int


ACTIVITIES = [
    Activity(actions(verb)[0], items(kinds), most)
    for verb, kinds, most in [
        ("read", "pages", 150),
        ("score", "points", 500),
        ("swim", "laps", 60),
        ("run", "laps", 30),
        ("drive", "miles", 400),
        ("cycle", "kilometers", 90),
        ("earn", "dollars", 300),
        ("save", "dollars", 150),
        ("raise", "dollars", 2000),
        ("type", "words", 3000),
        ("walk", "steps", 5000),
        ("climb", "stairs", 400),
        ("sell", "adult tickets, child tickets", 400),
        ("sell", "pies, cakes, sandwiches", 120),
        ("do", "push-ups, sit-ups, squats", 90),
        ("plant", "tulips, roses, daffodils", 150),
        ("pick", "tomatoes, peppers, cucumbers", 300),
        ("catch", "trout, crabs, prawns", 30),
        ("wash", "plates, cups, bowls", 70),
        ("deliver", "letters, parcels, newspapers", 300),
        ("collect", "cans, bottles, jars", 500),
        ("solve", "problems, riddles", 50),
        ("make", "bracelets, necklaces, key rings", 50),
        ("fold", "shirts, towels, napkins", 80),
        ("bake", "rolls, scones, bagels", 200),
        ("send", "emails, text messages", 90),
        ("pack", "boxes, bags", 200),
        ("paint", "tiles, fence posts", 70),
        ("harvest", "kilograms of potatoes, kilograms of onions", 900),
        ("pump", "liters of water", 300),
        ("spend/on homework", "minutes", 120),
    ]
]


class Packing(NamedTuple):
    """Things that come in equal groups: the group (singular), its preposition and its largest plausible size."""

    things: str
    group: str
    on: str
    most: int


PACKINGS = [
    Packing(things, group, on, most)
    for kinds, groups, on, most in [
        ("pencils, crayons, markers, candles, batteries", "box, pack, packet", "in", 48),
        ("apples, oranges, lemons, potatoes, mangoes", "bag, basket, crate", "in", 40),
        ("cookies, muffins, buns, dumplings", "tray, plate", "on", 24),
        ("books, toys, jars", "shelf", "on", 45),
        ("chairs, plants, trees", "row", "in", 40),
        ("stamps, photos, stickers", "page, sheet", "on", 30),
        ("roses, tulips, daisies", "vase, bunch, bouquet", "in", 24),
        ("beads", "necklace, bracelet, string", "on", 60),
        ("marbles, buttons, coins, sweets", "jar, bag, tin", "in", 90),
        ("eggs, bottles, cans", "carton, case", "in", 24),
        ("students, campers, dancers", "group, team", "in", 15),
        ("passengers, tourists", "minibus, boat", "on", 20),
        ("guests", "table", "at", 12),
        ("fish, snails", "tank", "in", 30),
        ("hens, rabbits", "pen, cage", "in", 12),
    ]
    for things in items(kinds)
    for group in items(groups)
]
ANIMATE = frozenset(items("students, campers, dancers, passengers, tourists, guests, fish, snails, hens, rabbits"))

# Goods sold in one shop, with the lowest and highest plausible price.
SHOPS = [
    (items(goods), low, high)
    for goods, low, high in [
        ("notebook, pen, ruler, folder, marker", 2, 6),
        ("sandwich, salad, smoothie, burger, taco", 3, 12),
        ("shirt, hat, scarf, belt, sweater", 8, 45),
        ("kite, puzzle, doll, toy car, board game", 4, 30),
        ("novel, atlas, storybook, cookbook, dictionary", 5, 28),
        ("chair, lamp, rug, mirror, desk", 25, 160),
        ("football, helmet, racket, bat", 10, 60),
        ("cake, pie, pizza, cheesecake", 4, 18),
        ("fern, rose bush, orchid", 5, 25),
    ]
]

# A whole, where it is found, and the kinds that it divides into.
CATEGORIES = [
    (whole, where, items(kinds), most)
    for whole, where, kinds, most in [
        ("animals", "on the farm", "cows, goats, sheep, pigs, horses", 300),
        ("birds", "at the zoo", "parrots, owls, penguins, flamingos", 80),
        ("vehicles", "on the ferry", "cars, vans, trucks, motorcycles", 90),
        ("trees", "in the orchard", "apple trees, pear trees, plum trees, cherry trees", 600),
        ("books", "in the library", "novels, biographies, picture books, textbooks", 3000),
        ("flowers", "in the garden", "roses, tulips, lilies, daisies", 200),
        ("pieces of fruit", "on the stall", "apples, bananas, pears, oranges", 150),
        ("people", "at the concert", "men, women, children", 2000),
        ("marbles", "in the jar", "red marbles, blue marbles, green marbles, white marbles", 150),
        ("musicians", "at the music school", "violinists, pianists, drummers, guitarists", 60),
        ("toys", "in the shop", "dolls, robots, kites, teddy bears", 120),
        ("fish", "in the aquarium", "guppies, goldfish, angelfish", 70),
        ("drinks", "in the cooler", "smoothies, milkshakes, iced teas", 50),
        ("insects", "in the meadow", "ants, beetles, bees, crickets", 900),
    ]
]
