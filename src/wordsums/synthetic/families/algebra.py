"""Negative numbers and linear equations, in stories."""

from wordsums.synthetic.builder import StoryBuilder
from wordsums.synthetic.family import family
from wordsums.synthetic.words import a, items


@family("negatives", 7, 7, weight=2)
def below_zero(d: StoryBuilder) -> None:
    """A temperature below zero rises, falls or is compared."""
    cold, warm, rise, fall = -int(d.number(2, 18)), int(d.number(2, 15)), int(d.number(3, 25)), int(d.number(2, 12))
    unit, hours = d.pick(["°C", "°C", "°F"]), int(d.number(2, 6))
    first, later = items(d.pick(["at midnight, by noon", "on Monday, by Friday", "at dawn, by evening"]))
    d.say(f"[{first}, the temperature was {cold}{unit}|the temperature {first} was {cold}{unit}]")
    then = "what was the temperature then"
    d.pose(f"({cold}) + {rise}", f"{later} it had [risen|gone up] by {rise}{unit}. {then}")
    d.pose(f"({cold}) - {fall}", f"{later} it had [fallen|dropped] by {fall}{unit}. {then}")
    d.pose(f"{warm} - ({cold})", f"{later} it was {warm}{unit}. by how many degrees had it [risen|gone up]")
    d.pose(f"({cold}) + {rise} - {fall}", f"it rose by {rise}{unit} and then fell by {fall}{unit}. {then}")
    if fall < 5:
        d.pose(f"({cold}) - {fall} * {hours}", f"it fell by {fall}{unit} each hour for {hours} hours. {then}")


@family("negatives", 7, 7)
def negative_score(d: StoryBuilder) -> None:
    """A score in a game in which points can be lost."""
    who, other = d.people(2)
    score, won, lost, rounds = -int(d.number(5, 60, 5)), int(d.number(10, 95, 5)), int(d.number(3, 15)), d.number(2, 6)
    d.say(f"in a [quiz|card game|board game], {who}'s score is {score} points")
    now = f"what is {who.his} score now"
    d.pose(f"({score}) + {won}", f"{who.he} then [wins|scores|gains] {won} points. {now}")
    d.pose(f"({score}) - {lost}", f"{who.he} then loses {lost} points. {now}")
    d.pose(f"({score}) - {int(rounds)} * {lost}", f"{who.he} loses {lost} points in each of {rounds} rounds. {now}")
    d.pose(f"{won} - ({score})", f"{other} has {won} points. how many more points does {other} have than {who}")


_HIRE = [
    ("bike shop", "to hire a bike", "hour", (5, 15), (3, 9), 8),
    ("plumber", "for a visit", "hour", (40, 80), (25, 60), 6),
    ("gym", "to join", "month", (20, 70), (15, 45), 12),
    ("music school", "to register", "lesson", (20, 50), (15, 35), 12),
    ("campsite", "for a booking", "night", (5, 20), (12, 30), 10),
]


@family("equations", 7, 8, weight=2)
def fee_and_rate(d: StoryBuilder) -> None:
    """A fixed charge and a rate; in grade 8, two offers that come to the same."""
    (who,) = d.people(1)
    seller, purpose, unit, fees, rates, most = d.pick(_HIRE)
    fee, rate = d.price(*fees, is_whole=True), d.price(*rates, is_whole=True)
    count, hidden = d.number(2, most), d.rng.randint(2, most)
    total = d.money(int(fee) + int(rate) * hidden)
    d.say(f"{a(seller)} charges {fee} {purpose}, plus {rate} [per|for each] {unit}")
    paid = f"{who} paid {total} in all. how many {unit}s did {who.he} pay for"
    if d.grade == 7 or not d.is_for_pupils:
        d.pose(f"{int(fee)} + {int(rate)} * x = {int(total)}", paid)
    d.aside(fee + rate * count, f"what is the total cost for {count} {unit}s")
    if d.grade == 8 or not d.is_for_pupils:
        saving = d.rng.randint(1, max(1, int(rate) // 4))
        other_fee, other_rate = d.money(int(fee) + saving * hidden), d.money(int(rate) - saving)
        same = f"for how many {unit}s [!do the two cost the same|would they both charge the same amount]"
        d.pose(
            f"{int(fee)} + {int(rate)} * x = {int(other_fee)} + {int(other_rate)} * x",
            f"another charges {other_fee}, plus {other_rate} per {unit}. {same}",
        )


@family("equations", 6, 6)
def one_step_equation(d: StoryBuilder) -> None:
    """A number is known by one operation on it."""
    (who,) = d.people(1)
    x, k, c = d.rng.randint(23, 98), int(d.number(3, 15)), int(d.number(47, 380))
    d.need(k != 10)
    d.say(f"{who} [is thinking of|picks|writes down] a number")
    asked = f"[what is the number|what is {who.his} number|write an equation and find the number.]"
    d.pose(f"x + {c} = {x + c}", f"adding {c} to it gives {x + c}. {asked}")
    d.pose(f"x - {c} = {x}", f"subtracting {c} from it leaves {x}. {asked}")
    d.pose(f"{k} * x = {k * x}", f"multiplying it by {k} gives {k * x}. {asked}")
    d.pose(f"x / {k} = {x}", f"dividing it by {k} gives {x}. {asked}")


@family("equations", 8, 8)
def two_prices(d: StoryBuilder) -> None:
    """Two kinds of ticket, known by their count and their takings."""
    event, dear, cheap = items(d.pick(["play, adult, child", "concert, adult, student", "fair, adult, child"]))
    high, low = d.price(8, 20, is_whole=True), d.price(3, 7, is_whole=True)
    many, few = d.rng.randint(15, 120), d.rng.randint(15, 120)
    count, takings = d.given(many + few), d.money(many * int(high) + few * int(low))
    d.say(f"for a school {event}, {dear} tickets cost {high} and {cheap} tickets cost {low}")
    d.say(f"the school sold {count} tickets for {takings} in all")
    for kind, own, other in ((dear, high, low), (cheap, low, high)):
        label = f"x + y = {int(count)}; {int(own)} * x + {int(other)} * y = {int(takings)}"
        d.pose(label, f"how many {kind} tickets [were sold|did it sell]")
    d.aside(high - low, f"how much more does each {dear} ticket cost than each {cheap} ticket")
