"""Comparisons: so many more, so many fewer, so many times as many."""

from itertools import combinations

from wordsums.synthetic.builder import StoryBuilder
from wordsums.synthetic.family import family
from wordsums.synthetic.settings import Scale, scale
from wordsums.synthetic.term import Term


def _amount(d: StoryBuilder, s: Scale) -> Term:
    return d.number(max(s.least, d.least(s.size)), s.size)


def _ask_gap(d: StoryBuilder, s: Scale, amounts: dict[str, Term], a: str, b: str) -> None:
    high, low = (a, b) if amounts[a].value > amounts[b].value else (b, a)
    more = s.ask_more.format(a=high, b=low)
    d.ask(amounts[high] - amounts[low], more, more, s.ask_less.format(a=low, b=high))


def _ask_total(d: StoryBuilder, s: Scale, amounts: dict[str, Term], *holders: str) -> None:
    if s.ask_total:
        total = sum((amounts[holder] for holder in holders[1:]), amounts[holders[0]])
        d.ask(total, s.ask_total.format(a=", ".join(holders[:-1]), b=holders[-1]))


def _differ(d: StoryBuilder, s: Scale, new: str, old: str, amount: Term) -> tuple[str, Term]:
    """Relate a new holder to a known one. Either may be the subject, so "more" may call for subtraction."""
    gap, higher = d.number(d.least(s.size), s.size), d.chance(0.5)
    result = amount + gap if higher else amount - gap
    d.need(result.value >= max(s.least, d.least(s.size)), not d.is_for_pupils or result.value <= s.size)
    high, low = (new, old) if higher else (old, new)
    return d.pick([s.more.format(a=high, b=low, n=gap), s.less.format(a=low, b=high, n=gap)]), result


@family("comparison", 1, 4, weight=2)
def two_amounts(d: StoryBuilder) -> None:
    """One known amount; each question gives a second, or says how the two differ."""
    s = scale(d)
    a, b, _ = s.holders
    amounts = {a: _amount(d, s), b: _amount(d, s)}
    d.say(s.has.format(a=a, n=amounts[a]))
    high, low = sorted(amounts, key=lambda holder: -amounts[holder].value)
    gap = d.pick([s.ask_more.format(a=high, b=low), s.ask_less.format(a=low, b=high)])
    d.ask(amounts[high] - amounts[low], f"{s.has.format(a=b, n=amounts[b])}. {gap}")
    for _ in range(2):
        link, result = _differ(d, s, b, a, amounts[a])
        d.ask(result, f"{link}. {s.ask.format(a=b)}")


@family(None, 1, 4, weight=6)
def differences(d: StoryBuilder) -> None:
    """Three known amounts, compared and added in pairs."""
    s = scale(d)
    amounts = {holder: d.number(s.least, s.size) for holder in s.holders}
    facts = [s.has.format(a=holder, n=amount) for holder, amount in amounts.items()]
    d.say(*([f"{facts[0]}[ and|, while] {facts[1]}", facts[2]] if d.sometimes(0.5) else facts))
    for a, b in combinations(s.holders, 2):
        _ask_gap(d, s, amounts, a, b)
        if d.chance(0.6):
            _ask_total(d, s, amounts, a, b)
    _ask_total(d, s, amounts, *s.holders)


@family("comparison", 2, 4, weight=10)
def comparison_chain(d: StoryBuilder) -> None:
    """One known amount, a second told against it, and a third that is known or told against either."""
    s = scale(d)
    a, b, c = s.holders
    amounts = {a: _amount(d, s)}
    link, amounts[b] = _differ(d, s, b, a, amounts[a])
    if d.chance(0.55):
        anchor = d.pick([a, b])
        last, amounts[c] = _differ(d, s, c, anchor, amounts[anchor])
        d.ask(amounts[c], s.ask.format(a=c))
        if anchor == a:
            _ask_total(d, s, amounts, a, c)
    else:
        amounts[c] = _amount(d, s)
        last = s.has.format(a=c, n=amounts[c])
        _ask_gap(d, s, amounts, a, c)
        _ask_gap(d, s, amounts, b, c)
        _ask_total(d, s, amounts, a, c)
    d.mix(s.has.format(a=a, n=amounts[a]), link, last)
    d.ask(amounts[b], s.ask.format(a=b))
    _ask_total(d, s, amounts, a, b)


@family("comparison", 4, 5, weight=6)
def times_as_many(d: StoryBuilder) -> None:
    """A multiple, with the larger or the smaller amount known; the known one divides evenly either way."""
    s = scale(d)
    a, b, c = s.holders
    factor = d.given(d.factor(9))
    times = "twice" if factor.value == 2 else f"{factor} times"
    known = d.given(int(factor.value) * d.rng.randint(2, max(2, s.size // int(factor.value))))
    larger = d.chance(0.5)
    amounts = {a: known, b: known * factor if larger else known / factor}
    d.need(*(s.least <= amount.value <= s.size * (1 if d.is_for_pupils else 2) for amount in amounts.values()))
    facts = [s.has.format(a=a, n=known), s.times.format(a=b if larger else a, b=a if larger else b, n=times)]
    if d.chance(0.3):
        link, amounts[c] = _differ(d, s, c, b, amounts[b])
        facts.append(link)
        d.ask(amounts[c], s.ask.format(a=c))
    elif d.chance(0.5):
        amounts[c] = _amount(d, s)
        facts.append(s.has.format(a=c, n=amounts[c]))
        _ask_gap(d, s, amounts, a, c)
        d.ask(amounts[c] / known, s.ask_times.format(a=c, b=a))
        d.ask(known / amounts[c], s.ask_times.format(a=a, b=c))
    d.mix(*facts)
    d.ask(amounts[b], s.ask.format(a=b))
    _ask_gap(d, s, amounts, a, b)
    _ask_total(d, s, amounts, a, b)
