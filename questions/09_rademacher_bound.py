"""Chapter 9: McDiarmid's inequality, symmetrisation, and the Rademacher bound."""

from collections.abc import Callable
from math import exp, log, sqrt

import numpy as np
from numpy.random import Generator

from . import (
    Choice,
    Number,
    Step,
    checker,
    expect_equal,
    family,
    find_the_flaw,
    pick,
)


@family(minutes=3)
def forecast(rng: Generator) -> Number:
    shown, left = pick(rng, [3, 4, 5]), pick(rng, [2, 3, 4])
    rolls = [int(face) for face in rng.integers(1, 7, shown)]
    unseen = 6 - len(set(rolls))
    return Number(
        f"A fair die is rolled {shown + left} times, and $F$ is the number of faces that "
        f"never appear. The first {shown} rolls are {', '.join(map(str, rolls))}. What is "
        "the expectation of $F$, given these rolls?",
        unseen * (5 / 6) ** left,
        f"The number of faces still unseen is {unseen}. Each stays so with probability "
        f"$(5/6)^{left}$, and expectations add.",
        mistakes=[
            (6 * (5 / 6) ** (shown + left), "That is the expectation before any roll."),
            (unseen, "That counts the faces unseen so far. There are rolls to come."),
            (unseen * (5 / 6) ** (shown + left), "Only the rolls to come are random."),
        ],
        given={"rolls": rolls, "left": left},
    )


@family(minutes=3)
def mcdiarmid(rng: Generator) -> Number:
    m, c = pick(rng, [100, 150, 200]), pick(rng, [2, 3])
    epsilon = pick(rng, [25, 30, 40])
    return Number(
        f"The length of a delivery route depends on {m} independent addresses. Changing "
        f"any one address changes it by at most {c} km. What bound does McDiarmid's "
        f"inequality give on the probability that it exceeds its mean by {epsilon} km "
        "or more?",
        exp(-2 * epsilon**2 / (m * c**2)),
        rf"The squared differences add up to $C = {m} \times {c}^2$, and the bound is "
        rf"$e^{{-2\varepsilon^2/C}}$ with $\varepsilon = {epsilon}$.",
        mistakes=[
            (exp(-2 * epsilon**2 / (m * c)), "Square each difference before you add them."),
            (
                exp(-2 * epsilon**2 / (m * c) ** 2),
                "Add the squares. Do not square the sum.",
            ),
            (2 * exp(-2 * epsilon**2 / (m * c**2)), "Only one tail is asked for."),
        ],
        given={"m": m, "c": c, "epsilon": epsilon},
    )


@family(minutes=3)
def flawed_proof(rng: Generator) -> Choice:
    return find_the_flaw(
        rng,
        r"A fixed class holds functions $g$ into $[0, 1]$. We bound the mean of its "
        r"largest gap on a sample $z_1, \dots, z_m$ by twice its expected Rademacher "
        r"complexity, using an independent ghost sample $S' = (z_1', \dots, z_m')$.",
        [
            Step(
                "The expectation of each $g$ is the expectation of its mean on $S'$.",
                "The ghost examples come from the same distribution.",
                "The expectation of each $g$ equals its mean on $S'$.",
                "The ghost's mean is random, and is right only on average.",
            ),
            Step(
                "Moving the expectation over $S'$ outside the supremum cannot lower the "
                "value.",
                "The function may then be chosen to suit the ghost.",
                "By linearity, moving the expectation over $S'$ outside the supremum "
                "leaves the value unchanged.",
                "A supremum is not linear: it gains from seeing the ghost first.",
            ),
            Step(
                "Multiplying each $g(z_i') - g(z_i)$ by a random sign leaves the law of "
                "the supremum unchanged.",
                "It swaps examples that are independent and have the same distribution.",
                "Multiplying each $g(z_i') - g(z_i)$ by a random sign leaves the supremum "
                "unchanged on every pair of samples.",
                "A swap changes the value. It is only the law that stays the same.",
            ),
            Step(
                "The supremum is at most the sum of one supremum for each sample, and "
                "each of those has the complexity as its mean.",
                "Each half may choose its own function, and the signs are symmetric.",
                "The supremum is at most the ghost's supremum minus that of the real "
                "sample, and each of those has the complexity as its mean.",
                "The minus sign cannot come out of a supremum. That would give 0.",
            ),
        ],
    )


@family(minutes=4)
def loss_range(rng: Generator) -> Number:
    top, m = pick(rng, [2, 4, 5]), pick(rng, [500, 1000, 2000])
    mean, complexity = pick(rng, [0.3, 0.5, 0.8]), pick(rng, [0.08, 0.1, 0.15])
    confidence = sqrt(log(20) / (2 * m))
    return Number(
        f"A fixed loss class has values in $[0, {top}]$, and expected Rademacher "
        f"complexity {complexity} on {m} examples. One of its members has mean {mean} on "
        "the sample. What does the expected form of the Rademacher bound give for that "
        "member's expectation, with 95% confidence?",
        mean + 2 * complexity + top * confidence,
        f"Divide the losses by {top}, apply the theorem, and multiply back. That gives "
        rf"${mean} + 2 \times {complexity} + {top} \sqrt{{\log(20) / {2 * m}}}$.",
        mistakes=[
            (mean + 2 * complexity + confidence, "That is for losses in $[0, 1]$."),
            (mean + complexity + top * confidence, "A loss class needs the factor 2."),
            (
                mean + top * (2 * complexity + confidence),
                "The complexity is already in the units of the loss.",
            ),
        ],
        given={"top": top, "m": m, "mean": mean, "complexity": complexity},
    )


@family(minutes=3)
def guarantee(rng: Generator) -> Choice:
    m = pick(rng, [600, 1000, 2400])
    error, complexity = pick(rng, [0.04, 0.07, 0.11]), pick(rng, [0.14, 0.18, 0.22])
    confidence = sqrt(log(20) / (2 * m))

    def at_most(value: float) -> str:
        return f"The true risk is at most {np.ceil(round(1000 * value, 6)) / 1000:.3f}."

    return Choice(
        rf"A fixed class of $\pm 1$ classifiers has expected Rademacher complexity "
        f"{complexity} on {m} examples. A learner searches it and returns one classifier, "
        f"with training error {error}. What is the strongest statement that the "
        "Rademacher bound justifies, with 95% confidence?",
        right=at_most(error + complexity + confidence),
        wrong=[
            (
                at_most(error + confidence),
                "One classifier has complexity 0, but this one was not fixed in advance.",
            ),
            (
                at_most(error + 2 * complexity + confidence),
                "That is true but weak. For classifiers, the factor 2 cancels.",
            ),
            (at_most(error + complexity), "The complexity covers only the mean gap."),
        ],
        explanation="Add the training error, the complexity of the whole class, and "
        rf"$\sqrt{{\log(20) / {2 * m}}}$.",
        given={"m": m, "error": error, "complexity": complexity},
    )


@family(minutes=2)
def usually_small(rng: Generator) -> Number:
    m, prize = pick(rng, [7, 9, 11]), pick(rng, [2, 3, 5])
    return Number(
        f"Toss {m} fair coins. Let $F$ be the fraction of heads, plus {prize} if every "
        "coin shows heads. What is the least $c$ for which $F$ has bounded differences "
        r"$c, \dots, c$?",
        prize + 1 / m,
        "The bound must hold whatever the other coins show. When they are all heads, the "
        f"last coin changes $F$ by ${prize} + 1/{m}$.",
        mistakes=[
            (1 / m, "That is the usual change. The definition asks for the worst one."),
            (1 / m + prize / 2 ** (m - 1), "That is the mean change, not the greatest."),
            (prize + 1, "That is the whole range of $F$. Change only one coin."),
        ],
        given={"m": m, "prize": prize},
    )


@checker
def swap_and_split(function: Callable[..., tuple[float, float]]) -> None:
    rng = np.random.default_rng(0)
    for count, m in [(4, 6), (1, 3), (9, 5), (30, 12)]:
        real, ghost = rng.random((2, count, m))
        sigma = rng.permutation(np.resize([1, -1], m))
        plus, minus = ghost @ sigma / m, -real @ sigma / m
        swapped, split = (plus + minus).max(), plus.max() + minus.max()
        got = function(real, ghost, sigma)
        slips = [
            ((m * swapped, m * split), "Divide by the number of examples."),
            ((swapped, plus.max() + minus.min()), "Keep the minus inside the maximum."),
            ((swapped, plus.max() - minus.min()), "The real half has the signs -sigma."),
            ((split, swapped), "Return the supremum after the swap first."),
        ]
        hint = "Correlate the ghost with sigma, and the real sample with -sigma."
        if isinstance(got, tuple | list) and all(isinstance(x, float) for x in got):
            near = (
                text for slip, text in slips if len(got) == 2 and np.allclose(got, slip)
            )
            hint = next(near, hint)
        case = f"With {count} by {m} tables of losses"
        expect_equal(got, (swapped, split), case, hint, within=1e-6)
