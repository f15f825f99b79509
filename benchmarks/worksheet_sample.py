"""Print 300 generated problems with their keys, from every grade, level and region, for a reader to judge.

Usage: python benchmarks/worksheet_sample.py SEED
"""

import sys
from itertools import count, cycle, product

from wordsums.classroom.worksheet import Plan, from_topic
from wordsums.synthetic.curriculum import LEVELS, STANDARDS
from wordsums.synthetic.regions import REGIONS


def main(seed: int) -> None:
    """Print a mixed sheet of 12 or 13 problems for each grade and level."""
    regions, sizes, seeds, numbers = cycle(REGIONS), cycle((12, 13)), count(seed), count(1)
    for grade, level in product(STANDARDS, LEVELS):
        plan = Plan(next(sizes), seed=next(seeds), level=level, region=next(regions))
        print(f"Grade {grade}, {level}, {plan.region}")
        for exercise in from_topic(plan, grade=grade).versions[0].exercises:
            print(f"{next(numbers)}. {exercise.text} ({exercise.key})")


if __name__ == "__main__":
    main(int(sys.argv[1]))
