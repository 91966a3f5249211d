"""A simulated year of a club of 30, with the real choice of partners. Exits 1 under 95%."""

import argparse
import random
import sys
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from math import log
from statistics import fmean
from typing import NamedTuple

from lobby.pairing.choice import LATELY, Seeker, choose_pairs

MEMBERS, DAY, YEAR, TARGET = 30, 24, 365, 0.95
FIRST_TURN, QUIET_AFTER = 3 * DAY, 8 * DAY  # the club counts a week in whole days
START = datetime(2027, 1, 1, tzinfo=UTC)
# A match to 100 with five hands at once has a median of 32 turns, and nine in ten are under 47.
TURNS = log(32), log(47 / 32) / 1.2816
# The rest are assumptions.
WISHES = {"1 to 5 matches": (1, 1, 1, 2, 2, 2, 2, 3, 3, 5), "2, by the one tap": (2,), "1": (1,)}
HOURS_BETWEEN_VISITS = ((2, 14), (12, 26), (18, 54))  # a third each: brisk, daily and slow
STAYS_FOR = 2.5 * YEAR * DAY  # on average, so that a third drift away in a year
REPLACED_AFTER = 30 * DAY  # on average
REMINDED, HEEDS = 5, 0.6  # hours before a deadline, and the chance that the reminder brings them
RESUMES = 0.8  # the chance that a visit brings the tap


@dataclass(eq=False)
class Member:
    id: int
    wants: int
    gaps: tuple[int, int]
    rating: int
    joins: int
    leaves: int
    comes: int
    came: int
    since: int
    paused: bool = False
    is_newcomer: bool = True
    matches: list = field(default_factory=list)
    met: dict = field(default_factory=dict)


@dataclass(eq=False)
class Match:
    waiting: Member
    on_turn: Member
    turns_left: float
    deadline: int
    played: set = field(default_factory=set)
    missed: set = field(default_factory=set)  # their last turn

    def partner_of(self, member):
        return self.waiting if member is self.on_turn else self.on_turn


class Year(NamedTuple):
    playing: list[float]  # on each day, the share of those still coming who have a match
    with_a_live_partner: list[float]
    dealt: Counter


class Club:
    def __init__(self, seed, wishes):
        self.rng, self.wishes = random.Random(f"pairing {seed}"), wishes
        self.hour, self.members, self.matches, self.dealt = 0, [], [], Counter()
        for _ in range(MEMBERS):
            self.admit(0)

    def admit(self, hour):
        """A member, and whoever takes their place some time after they drift away."""
        rng, leaves = self.rng, hour + int(self.rng.expovariate(1 / STAYS_FOR))
        habits = rng.choice(self.wishes), rng.choice(HOURS_BETWEEN_VISITS), rng.gauss(1500, 120)
        self.members.append(Member(len(self.members), *habits, hour, leaves, hour, hour, hour))
        if leaves < YEAR * DAY:
            self.admit(leaves + int(rng.expovariate(1 / REPLACED_AFTER)))

    def run(self):
        year = Year([], [], self.dealt)
        for self.hour in range(YEAR * DAY):
            for match in self.matches:
                if match.deadline - self.hour == REMINDED and self.rng.random() < HEEDS:
                    match.on_turn.comes = self.hour
            for member in self.members:
                if member.comes == self.hour < member.leaves:
                    self.visit(member)
            for match in [match for match in self.matches if match.deadline <= self.hour]:
                self.miss(match)
            self.sweep()
            if self.hour % DAY == DAY // 2:
                here = [one for one in self.members if one.joins <= self.hour < one.leaves]
                year.playing.append(fmean(bool(one.matches) for one in here))
                year.with_a_live_partner.append(fmean(map(self.has_a_live_partner, here)))
        return year

    def has_a_live_partner(self, member):
        return any(self.hour < match.partner_of(member).leaves for match in member.matches)

    def visit(self, member):
        member.came, member.comes = self.hour, self.hour + self.rng.randint(*member.gaps)
        for match in [match for match in member.matches if match.on_turn is member]:
            match.played.add(member)
            match.missed.discard(member)
            self.pass_the_turn(match)
        if member.paused and self.rng.random() < RESUMES:
            member.paused, member.since = False, self.hour

    def miss(self, match):
        late = match.on_turn
        is_over = late in match.missed or late not in match.played
        match.missed.add(late)
        if not is_over:
            return self.pass_the_turn(match)
        self.dealt["ended by the clock"] += 1
        for member in match.missed:
            member.paused = True
        return self.end(match, finished=late in match.played)

    def pass_the_turn(self, match):
        match.waiting, match.on_turn = match.on_turn, match.waiting
        match.deadline = self.hour + (DAY if match.on_turn in match.played else FIRST_TURN)
        match.turns_left -= 1
        if match.turns_left <= 0:
            self.end(match, finished=True)

    def end(self, match, *, finished):
        self.matches.remove(match)
        for member in (match.waiting, match.on_turn):
            member.matches.remove(match)
            member.met[match.partner_of(member).id] = at(self.hour)
            member.since, member.is_newcomer = self.hour, member.is_newcomer and not finished

    def sweep(self):
        ready = [one for one in self.members if len(one.matches) < one.wants and self.may_be(one)]
        for pair in choose_pairs(map(self.seeker, ready)) if len(ready) > 1 else ():
            two = [self.members[id_] for id_ in self.rng.sample(pair, 2)]
            match = Match(*two, self.rng.lognormvariate(*TURNS), self.hour + FIRST_TURN)
            self.matches.append(match)
            for member in two:
                member.matches.append(match)
            self.dealt["all"] += 1
            self.dealt["to one who had gone"] += any(self.hour >= one.leaves for one in two)
            self.dealt["a rematch"] += two[0].met.get(two[1].id) == at(self.hour)

    def may_be(self, member):
        """Paired, by the club's rules."""
        member.paused |= self.hour - member.came > QUIET_AFTER
        has_missed = any(member in match.missed for match in member.matches)
        return member.joins <= self.hour and not (member.paused or has_missed)

    def seeker(self, member):
        return Seeker(
            id=member.id,
            wants=member.wants,
            since=at(member.since),
            rating=round(member.rating),
            is_newcomer=member.is_newcomer,
            partners=tuple(match.partner_of(member).id for match in member.matches),
            met={id_: when for id_, when in member.met.items() if at(self.hour) - when < LATELY},
        )


def at(hour):
    return START + timedelta(hours=hour)


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks.pairing", description=__doc__)
    parser.add_argument("--years", type=int, default=20, help="each of another club")
    count, means = parser.parse_args().years, []
    for name, wishes in WISHES.items():
        years = [Club(seed, wishes).run() for seed in range(count)]
        days = sorted(share for year in years for share in year.playing)
        live = fmean(fmean(year.with_a_live_partner) for year in years)
        dealt = sum((year.dealt for year in years), Counter())
        matches = dealt.pop("all")
        means.append(fmean(days))
        print(f"Members who want {name}")
        print(f"  have a match: {means[-1]:.1%}; with a partner who still comes: {live:.1%}")
        print(f"  days at {TARGET:.0%} or more: {fmean(day >= TARGET for day in days):.1%}", end="")
        print(f"; one day in 100 is under {days[len(days) // 100]:.1%}; the worst: {days[0]:.1%}")
        shares = "; ".join(f"{what}: {n / matches:.1%}" for what, n in sorted(dealt.items()))
        print(f"  {matches / count:.0f} matches a year; {shares}")
    return int(means[0] < TARGET)


if __name__ == "__main__":
    sys.exit(main())
