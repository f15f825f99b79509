"""Nouns that can stand in for each other."""

from typing import NamedTuple


class Group(NamedTuple):
    """Nouns that suit the same verbs, unless one of the words `unless` is in the story."""

    nouns: str
    unless: str
    any_colour: bool = False
    are_goods: bool = True
    """Whether one person might own a handful."""
    is_stuff: bool = False
    """Whether it can be measured out, as in "3 m of rope"."""
    general: str = ""
    """Nouns that may cover the group's others, as "books" covers "novels"."""


_RIDERS = "people|passengers?|seats?|students|children|pupils|kids|players|campers|tourists|family"

GROUPS = (
    Group("apple pear peach plum orange mango", r"juice|slic\w+|segments?|seeds?|peel\w*|pies?|squeez\w+|citrus"),
    Group("banana apple pear", r"bunch\w*|juice|slices?|seeds?|peel\w*|pies?|trees?|bread|monkeys?"),
    Group("strawberry raspberry blackberry blueberry", r"bush\w*"),
    Group("carrot onion potato turnip", r"peel\w*|mash\w*|chips|fries|bunch\w*|rabbits?|horses?"),
    Group("tomato cucumber pepper", "sauce|salt|slices?"),
    Group(
        "cookie muffin cupcake brownie biscuit scone bun doughnut donut", r"dough|jars?|dogs?|burgers?|dunk\w*|cakes?"
    ),
    Group("cake pie tart", "birthday|candles?|icing|frosting|layers?|chart|party|muffins?|buns?|scones?|brownies?"),
    Group(
        "sweet toffee lollipop chocolate candy",
        r"pieces?|bars?|melt\w*",
        any_colour=True,
        general="sweets?|candy|candies",
    ),
    Group(
        "marble bead button",
        r"necklaces?|bracelets?|string\w*|thread\w*|sew\w*|shirts?|coats?|jackets?|cardigans?|games?|play\w*|won|wins?",
        any_colour=True,
    ),
    Group(
        "pencil pen crayon marker", r"sharpen\w*|ink|sheep|pigs?|goats?|farm\w*|animals?|miles?|felt", any_colour=True
    ),
    Group("eraser ruler sharpener", r"long|length|measur\w+|rubbers?", any_colour=True),
    Group("notebook sketchbook folder", "pages?|sheets?", any_colour=True),
    Group(
        "sticker stamp postcard badge",
        r"letters?|envelopes?|post|mail\w*|sheets?|sticks?|stuck|scouts?|earn\w*|pages?|rolls?|parcels?|sen[dt]s?|album",
        any_colour=True,
    ),
    Group(
        "shell pebble seashell stone rock",
        r"weigh\w*|eggs?|wall|path|climb\w*|snails?|turtles?|crabs?|tons?",
        general="stones?|rocks?",
    ),
    Group(
        "book novel comic magazine",
        r"chapters?|subscri\w+|issues?|exercise|school|tickets?|stamps?|fiction|pages",
        general="books?",
    ),
    Group("rose tulip daisy lily carnation", r"bush\w*|bulbs?|thorns?|petals?|pond|prices?", any_colour=True),
    Group("shirt sweater jacket", r"sleeves?|knit\w*|iron\w*|team|wool", any_colour=True),
    Group(
        "cow goat horse",
        r"milk\w*|rid(?:e|es|ing)|rode|calf|calves|foals?|stables?|rac\w+|eats?|weigh\w*|horns?|shoes?",
        are_goods=False,
    ),
    Group("duck swan goose", r"ducklings?|eggs?|quack\w*|rubber|farm\w*", are_goods=False),
    Group("sparrow pigeon robin crow", "eggs?|lofts?", are_goods=False),
    Group("puppy kitten", r"dogs?|cats?|litters?|walk\w*|bones?", are_goods=False),
    Group("student pupil", "college|university", are_goods=False),
    Group(
        "box crate carton",
        r"eggs?|milk|juice|match\w*|crayons?|pencils?|pens?|chocolates?|cereal|lunch|toys?|gifts?|cm|inches|tissues"
        "|cookies|cupcakes|muffins|candles|clips|markers|beads|marbles|candy|pieces|erasers",
        are_goods=False,
    ),
    Group("pack packet", r"wol\w+|dogs?|cards?|bottles|cans|cubs?|water|batteries", are_goods=False),
    Group("shop store", "coffee|grocery|department", are_goods=False),
    Group("lemon lime", r"lemonade|yellow|green"),
    Group(
        "grape cherry", r"bunch\w*|vines?|vineyards?|trees?|wine|juice|pies?|cakes?|raisins?|berries|orchards?|stones?"
    ),
    Group("walnut almond cashew hazelnut peanut", r"trees?|butter|shells?|elephants?|squirrels?|grow\w*|grew"),
    Group("acorn chestnut", r"oaks?|trees?|roast\w*|sells?|sold|buys?|bought|costs?"),
    Group(
        "sandwich burger",
        r"bread|slices?|loa\w+|ham|cheese|fillings?|jam|butter|buns?|patt\w+|beef|tuna|eggs?|grill\w*",
    ),
    Group("pancake waffle", r"flip\w*|pans?|iron"),
    Group("doll puppet", r"shows?|house|toys?|strings?"),
    Group("necklace bracelet", r"necks?|wrists?|cm|inch\w*|long|\w*met(?:er|re)s?", any_colour=True),
    Group("jumper sweater hoodie", r"jump|jump(?:s|ed|ing)|knit\w*|wool", any_colour=True),
    Group("coat jacket", r"paint\w*|fur|varnish\w*", any_colour=True),
    Group("hat cap", r"bottles?|party|magic\w*|draw\w*|drew|pens?|names?|paper", any_colour=True),
    Group(
        "photo picture",
        r"draw\w*|drew|paint\w*|colou?r\w*|artists?|art|sketch\w*|photographs?|books?|pics?|images?",
    ),
    *(
        Group(nouns, unless, any_colour=True, are_goods=False)
        for nouns, unless in (
            ("truck lorry van", f"{_RIDERS}|wheels?|t[iy]res?|axles?|tons?|tonnes?|fire|toys?|loads?|pickups?"),
            ("car van", rf"{_RIDERS}|trains?|toys?|rac\w+|coaster|railway|rides?|wheel|sedans?|taxis?|suvs?|\w+vans?"),
            ("bike bicycle", r"motor\w*"),
            ("skateboard scooter", r"wheels?|km|miles?|speed|petrol|rs|rupees|\w*met(?:er|re)s?"),
            ("bucket pail", "popcorn|chicken|digger"),
            ("jug pitcher", r"baseball|games?|pitch|pitch(?:es|ed)|innings?|throws?|threw|teams?"),
            ("rug mat", r"gym\w*|yoga|rooms?|floors?|tables?"),
        )
    ),
    *(
        Group(nouns, unless, are_goods=False)
        for nouns, unless in (
            (
                "dog cat",
                r"walk\w*|bark\w*|bones?|pupp\w+|kittens?|mice|mouse|weigh\w*|hot|kennels?|leash\w*|sled\w*|park|fetch\w*"
                r"|litters?|years?|climb\w*|breed\w*|runs?|ran|poodles?|terriers?|beagles?|labradors?|siamese|tabby|kg|pounds",
            ),
            ("hamster gerbil", "wheels?"),
            ("frog toad", r"ponds?|lily|jump\w*"),
            ("butterfly moth", "flowers?|swim|stroke"),
            ("ant beetle", r"\w*hills?|colon\w+|nests?|march\w*|queens?"),
            ("child kid", r"goats?|tickets?|fares?"),
            ("worker employee", r"bees?|ants?|hives?|managers?|staff"),
            ("visitor tourist", r"hospital|\w*sites?|school|locals?|home|team|game|library|blog|residents?"),
            ("shopkeeper trader vendor", "(?!)"),
            (
                "baker chef",
                r"baker's dozen|restaurant|soup|salads?|meals?|cook\w*|kitchen|chop\w*|bakery|potatoes|rice",
            ),
            ("restaurant cafe diner", r"diners|tables?|seats?|bill"),
            ("cafeteria canteen", r"water|hik\w+|lit(?:er|re)s?|ounces"),
            ("hall auditorium", r"town|long|wide|corridor|down|floor|tiles?|lockers?|carpet"),
            ("hotel motel", "floors?|stor(?:e?ys?|ies)"),
            ("town city", r"villages?|cent(?:er|re)"),
            (
                "pond lake",
                r"lit(?:er|re)s?|gallons?|garden|k?m|miles?|boats?|dig\w*|dug|ferry|feet|goldfish|\w*met(?:er|re)s?",
            ),
            ("fair festival carnival", r"shar\w+|coins?|dice|die|spinner|books?|science|diwali|eid"),
            ("trip journey", r"school|class|camp\w*|students|pupils|children|zoo|museum|sav\w+|makes?|made|trips"),
            ("path trail", r"garden|wide|pav\w+|tiles?|stones?|slabs?|bricks?|mix"),
            ("movie film", r"the movies|shows?|cameras?|rolls?|theat(?:er|re)s?"),
            (
                "quiz test exam",
                r"pub|teams?|show|night|rounds?|driving|blood|cricket|contestants?|final|wins?|won",
            ),
            ("pile stack", r"sand|leaves|rocks?|stones?|dirt|soil|gravel|snow|shells?|marbles?|nuts?|laundry|beads?"),
            (
                "tank barrel",
                r"\w*fish|cars?|fuel|petrol|gas\w*|diesel|aquarium|c?m|wide|long|trucks?|pipes?|taps?|apples",
            ),
            (
                "bag sack",
                r"school|shopping|luggage|airline|tea|party|gifts?|chips|crisps|popcorn|leather|marbles?|beads?|sweets?|cand\w+"
                r"|cookies|counters?|balls?|books?|pens?|pencils?|lunch|stickers?|buttons?|costs?|price|football|grams?|g",
            ),
        )
    ),
    *(
        Group(nouns, unless, any_colour=any_colour, are_goods=False, is_stuff=True)
        for nouns, unless, any_colour in (
            (
                "ribbon rope cord",
                r"bows?|gifts?|presents?|wrap\w*|hair|jump\w*|skip\w*|climb\w*|prizes?|won|wins?|award\w*|tug|\w*wood"
                r"|dress\w*|decorat\w+|boats?|swings?|sew\w*|cards?|well|tents?|ribbons? each|goats?|parcels?|scouts?",
                True,
            ),
            ("cloth fabric", r"wip\w+|clean\w*|cloths|fabrics", True),
            (
                "juice lemonade",
                r"lemons?|oranges?|apples?|stand|squeez\w+|mix\w*|recipe|punch|juices",
                False,
            ),
            (
                "rice flour",
                r"recipes?|cook\w*|bak\w+|bread|loa(?:f|ves)|\w*cakes?|muffins?|dough|batch\w*|boil\w*|eats?|ate|farm\w*"
                r"|harvest\w*|mill\w*|serv\w+|cups?|pizzas?|makes?|made|grains?|meals?|pies?|scones?|biscuits?|mix\w*|portions?",
                False,
            ),
            ("petrol diesel", r"scooters?|\w*bikes?|motorcycles?|mowers?", False),
        )
    ),
)
