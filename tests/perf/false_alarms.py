"""How often `compare` raises a false alarm, and how often it misses a 10% slowdown.

python -m tests.perf.false_alarms
"""

import random
from typing import NamedTuple

from benchmarks.reports.metrics import metric_of
from benchmarks.results.noise import DEFAULT_THRESHOLD_PERCENT
from benchmarks.results.verdicts import Attempt, Verdict, judge

SAMPLES = 10
TRIALS = 2000


class Scenario(NamedTuple):
    samples: float
    """The noise among one process's samples, as a log-normal's sigma."""
    reruns: float
    """The noise from one process to the next, which no sample shows."""
    history: int = 0
    repeats: int = 1
    """Measurements at each of the two commits."""
    spikes: float = 0
    """The share of samples that take up to twice as long."""


def attempt(rng, scenario, level):
    level *= rng.lognormvariate(0, scenario.reruns)
    samples = [
        level
        * rng.lognormvariate(0, scenario.samples)
        * (1 + rng.random() * (rng.random() < scenario.spikes))
        for _ in range(SAMPLES)
    ]
    return Attempt("ok", "", {"latency": metric_of(samples, "ms")})


def outcomes(scenario, slowdown, trials):
    rng = random.Random(f"{scenario} {slowdown}")
    for _ in range(trials):
        history = [attempt(rng, scenario, 1) for _ in range(scenario.history)]
        base = [attempt(rng, scenario, 1) for _ in range(scenario.repeats)]
        head = [attempt(rng, scenario, 1 + slowdown) for _ in range(scenario.repeats)]
        yield judge(base, head, DEFAULT_THRESHOLD_PERCENT, history)[1][0]


def alarm_rate(scenario, slowdown, trials=TRIALS):
    changes = outcomes(scenario, slowdown, trials)
    return sum(change.verdict is Verdict.REGRESSED for change in changes) / trials


def main():
    print("| Noise of samples, of reruns | Data | False alarms | Missed | Threshold alone |")
    print("| --- | --- | --- | --- | --- |")
    machines = [(0.02, 0.01, 0), (0.02, 0.01, 0.05), (0.05, 0.02, 0), (0.05, 0.05, 0)]
    plans = {"one result each": (0, 1), "and 20 earlier": (20, 1), "5 each, 20 earlier": (20, 5)}
    for samples, reruns, spikes in machines:
        for plan, (history, repeats) in plans.items():
            scenario = Scenario(samples, reruns, history, repeats, spikes)
            same, slower = (list(outcomes(scenario, slowdown, TRIALS)) for slowdown in (0, 0.1))
            alarms = sum(change.verdict is Verdict.REGRESSED for change in same) / TRIALS
            missed = sum(change.verdict is not Verdict.REGRESSED for change in slower) / TRIALS
            past = [
                sum(change.change_percent >= DEFAULT_THRESHOLD_PERCENT for change in changes)
                for changes in (same, slower)
            ]
            noise = f"{samples:.0%}, {reruns:.0%}" + (", with spikes" if spikes else "")
            alone = f"{past[0] / TRIALS:.1%}, {1 - past[1] / TRIALS:.1%}"
            print(f"| {noise} | {plan} | {alarms:.1%} | {missed:.1%} | {alone} |")


if __name__ == "__main__":
    main()
