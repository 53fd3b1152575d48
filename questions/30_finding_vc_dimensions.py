"""Chapter 30: finding VC dimensions."""

import math
from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from . import (
    Choice,
    Number,
    Order,
    Step,
    checker,
    expect_equal,
    family,
    find_the_flaw,
    pick,
)


@family(minutes=2)
def lifted_dimension(rng: Generator) -> Number:
    n, p = pick(rng, [3, 4, 5, 6]), pick(rng, [2, 3])
    monomials = math.comb(n + p, p)
    return Number(
        f"What is the VC dimension of the signs of polynomials of degree at most {p} on "
        rf"$\mathbb{{R}}^{n}$?",
        monomials,
        rf"They form a vector space, with a basis of $\binom{{{n + p}}}{{{p}}}$ monomials.",
        mistakes=[
            (monomials + 1, "The constant is already one of the monomials."),
            (n * p + 1, "That leaves out the products of different coordinates."),
            (math.comb(n + p - 1, p), "The monomials of lower degree count too."),
        ],
        given={"n": n, "p": p},
    )


@family(minutes=3)
def flawed_space(rng: Generator) -> Choice:
    return find_the_flaw(
        rng,
        r"Let $\phi$ map inputs into $\mathbb{R}^D$. We show that the functions "
        r"$\operatorname{sign} \langle w, \phi(x) \rangle$, with "
        r"$\operatorname{sign}(0) = +1$, shatter no $D + 1$ points $x_i$.",
        [
            Step(
                r"Some $\lambda$ with a positive entry has "
                r"$\sum_i \lambda_i \phi(x_i) = 0$.",
                r"The vectors are dependent, and we may change the sign of $\lambda$.",
                r"Some $\lambda$ with all entries positive has "
                r"$\sum_i \lambda_i \phi(x_i) = 0$.",
                "Dependence gives no control over the signs of all the coefficients.",
            ),
            Step(
                r"So $\sum_i \lambda_i \langle w, \phi(x_i) \rangle = 0$ for every $w$.",
                "The inner product is linear.",
                r"So $\lambda_i \langle w, \phi(x_i) \rangle = 0$ for every $i$ and $w$.",
                "Only the sum is 0. Its terms may cancel.",
            ),
            Step(
                r"Ask for $-1$ where $\lambda_i > 0$, and $+1$ elsewhere. If $w$ fits, "
                "no term is positive.",
                "The two factors of a term never have the same strict sign.",
                "Ask for $-1$ everywhere. If $w$ fits, no term is positive.",
                r"A negative $\lambda_i$ would then give a positive term.",
            ),
            Step(
                r"A term with $\lambda_i > 0$ is strictly negative, so the sum is not 0.",
                "The label $-1$ needs a strictly negative score.",
                r"A term with $\lambda_i < 0$ is strictly negative, so the sum is not 0.",
                "There may be no such term, and the label $+1$ allows a score of 0.",
            ),
        ],
    )


@family(minutes=2)
def add_or_multiply(rng: Generator) -> Number:
    first, second = pick(rng, [5, 7, 9]), pick(rng, [11, 12, 16])
    members = pick(rng, [True, False])
    kind = (
        "the functions that say $+1$ where both a member of the first class and a member "
        "of the second do"
        if members
        else "the functions that belong to at least one of the two classes"
    )
    added, multiplied = first + second, first * second
    return Number(
        f"Two binary classes give {first} and {second} labellings to a set of 200 points. "
        f"A new class holds {kind}. What is the most labellings that it can give them?",
        multiplied if members else added,
        "Each pair of labellings can give a different one, so the counts multiply."
        if members
        else "Each labelling comes from one class or the other, so the counts add.",
        mistakes=[
            (added, "A new function uses a member of each class at once.")
            if members
            else (multiplied, "A function of the new class uses only one of the classes."),
            (second, "The new labellings need not all come from the larger class."),
        ],
        given={"first": first, "second": second, "members": members},
    )


@family(minutes=3)
def network_chain(rng: Generator) -> Order:
    n, k = pick(rng, [2, 3, 5]), pick(rng, [3, 4, 6])
    W = k * (n + 2) + 1
    return Order(
        f"A network of threshold units with biases has {n} inputs, one layer of {k} hidden "
        r"units and one output. It shatters $m \ge 7$ points. Let $\Pi_j(m)$ be the growth "
        "function of one unit with $j$ weights, its bias included. Order these so that "
        "each is at most the next.",
        [
            "$2^m$",
            rf"$\Pi_{n + 1}(m)^{k} \, \Pi_{k + 1}(m)$",
            rf"$(em/{n + 1})^{{{k * (n + 1)}}} (em/{k + 1})^{k + 1}$",
            rf"$(em)^{{{W}}}$",
        ],
        "Shattering needs every labelling. The growth functions of the units multiply. "
        "Sauer's lemma bounds each, and then we drop the denominators.",
    )


@family(minutes=3)
def natarajan_count(rng: Generator) -> Number:
    m, k = pick(rng, [6, 7, 8, 10]), pick(rng, [4, 5, 6])

    def count(base: int) -> int:
        return 1 + m * base + math.comb(m, 2) * base**2

    pairs = math.comb(k, 2)
    return Number(
        f"A class has {k} labels and Natarajan dimension 2. What bound does Natarajan's "
        f"lemma give on its number of labellings of {m} points?",
        count(pairs),
        f"There are {pairs} pairs of labels, so the bound is "
        rf"$1 + {m} \times {pairs} + {math.comb(m, 2)} \times {pairs}^2$.",
        mistakes=[
            (count(1), "That is Sauer's lemma, which is for two labels."),
            (count(k), "Each shattered point has a pair of labels, and not one label."),
            (count(2 * pairs), "The pairs are unordered."),
        ],
        given={"m": m, "k": k},
    )


@family(minutes=2)
def deep_linear(rng: Generator) -> Choice:
    n, width = pick(rng, [3, 4, 5]), pick(rng, [8, 10, 20])
    return Choice(
        f"A network has {n} inputs, two hidden layers of {width} units and one output. It "
        "has no biases, and its activation is the identity. What is the VC dimension of "
        "the sign of its output?",
        right=str(n),
        wrong=[
            (str(width * (n + width + 1)), "Many choices of weights give one function."),
            (str(n + 1), "With no biases, the boundary passes through the origin."),
            (str(width), "The hidden values are linear functions of fewer inputs."),
        ],
        explanation="The product of the matrices is one row, and can be any row. So the "
        f"class is that of the homogeneous half-spaces in {n} dimensions.",
        given={"n": n, "width": width},
    )


@checker
def polynomial_dimension(function: Callable[..., int]) -> None:
    scattered = np.random.default_rng(0).normal(size=(20, 2))
    t = np.arange(12.0)
    circle, line = np.c_[np.cos(t), np.sin(t)], np.c_[t / 6, 1 - t / 6]
    for X, p, dimension, domain, hint in [
        (scattered, 1, 3, "20 scattered points", "Include the constant."),
        (scattered, 3, 10, "20 scattered points", "The two powers add up to at most p."),
        (scattered[:4], 2, 4, "4 points", "No more points than these can be shattered."),
        (circle, 2, 5, "a circle", "The monomials are dependent here. Find the rank."),
        (line, 3, 4, "a line", "The monomials are dependent here. Find the rank."),
    ]:
        expect_equal(function(X, p), dimension, f"For degree {p} on {domain}", hint)
