"""Written problems on chapter 4, with their marking schemes."""

import math
from fractions import Fraction

from numpy.random import Generator

from coursework.exams.problems import Part, Problem, Result
from coursework.exams.results import EXPONENTIAL, FINITE_CLASS, UNION_BOUND
from questions import pick, written

BONFERRONI = Result(
    "Bonferroni's inequality",
    r"For any events $A_1, \dots, A_k$, $\mathbb{P}[A_1 \cup \dots \cup A_k] \ge "
    r"\sum_i \mathbb{P}[A_i] - \sum_{i < j} \mathbb{P}[A_i \cap A_j]$.",
)


@written(minutes=20)
def summaries(rng: Generator) -> Problem:
    n = pick(rng, [8, 10, 12])
    half = n // 2
    kind, summary, values, reason = pick(rng, [
        ("halves",
         f"the pair (number of 1s among the first {half} bits, number of 1s among the "
         f"last {half})",
         (half + 1) ** 2,
         f"Each count runs from 0 to {half}, whatever the other is"),
        ("first",
         "the pair (first bit, number of 1s among all the bits)",
         2 * n,
         f"After a first bit of 0 the count runs from 0 to {n - 1}, and after a 1 from 1 "
         f"to {n}"),
        ("changes",
         r"the pair (last bit, number of places $j$ at which bits $j$ and $j + 1$ differ)",
         2 * n,
         f"Any number of changes from 0 to {n - 1} can go with either last bit"),
    ])  # fmt: skip
    rivals = pick(rng, [20, 50, 100])
    m = math.ceil((values * math.log(2) + math.log(20)) / 0.1)
    m_rivals = math.ceil((values * math.log(2) + math.log(20 * rivals)) / 0.1)
    return Problem(
        "Learning from a summary",
        r"A finite class $\mathcal{H}$ of functions from a set $\mathcal{X}$ to "
        r"$\{-1, +1\}$ contains the target $c$. A sample $S$ has $m$ inputs, drawn "
        r"independently from a distribution $\mathcal{D}$ and labelled by $c$. Let "
        r"$\varepsilon \in (0, 1)$.",
        [
            Part(
                r"Define the true risk $R(h)$ of a hypothesis $h$, and say what it means "
                "for $h$ to be consistent with $S$.",
                [(1, r"$R(h) = \mathbb{P}_{x \sim \mathcal{D}}[h(x) \ne c(x)]$."),
                 (1, "$h(x) = c(x)$ for every input $x$ of the sample.")],
            ),
            Part(
                r"Prove from the definitions that, with probability at least "
                r"$1 - |\mathcal{H}| e^{-\varepsilon m}$, every $h \in \mathcal{H}$ that "
                r"is consistent with $S$ has $R(h) \le \varepsilon$.",
                [(1, r"Call $h$ bad if $R(h) > \varepsilon$. Which hypotheses are bad "
                  "does not depend on the sample."),
                 (3, "A fixed bad $h$ is right on one example with probability "
                  "$1 - R(h)$, so by independence it is consistent with probability "
                  r"$(1 - R(h))^m \le (1 - \varepsilon)^m$."),
                 (1, r"$(1 - \varepsilon)^m \le e^{-\varepsilon m}$."),
                 (2, "The statement fails only if some bad hypothesis is consistent. By "
                  "the union bound that has probability at most "
                  r"$|\mathcal{H}| e^{-\varepsilon m}$.")],
                mistakes=[
                    (2, "Treats the learner's output as fixed, and takes no union."),
                    (5, "Multiplies over hypotheses as if they were independent."),
                ],
            ),
            Part(
                rf"From now on $\mathcal{{X}} = \{{0, 1\}}^{{{n}}}$. The summary $s(x)$ of "
                rf"an input is {summary}. Let $\mathcal{{H}}$ hold every function $h$ for "
                r"which $h(x)$ depends only on $s(x)$. Find $|\mathcal{H}|$, with reasons.",
                [(2, f"{reason}. So the summary takes {values} values."),
                 (2, "Each value may be given either label, and different choices give "
                  rf"different functions. So $|\mathcal{{H}}| = 2^{{{values}}}$.")],
                mistakes=[
                    (2, "Miscounts the values, but raises 2 to that power."),
                    (2, "Gives the number of values as the size of the class."),
                ],
            ),
            Part(
                "By part (b), how many examples are enough for a consistent learner on "
                "this class to have true risk at most 0.1, with probability at least 0.95?",
                [(2, r"$|\mathcal{H}| e^{-0.1 m} \le 0.05$ exactly when "
                  rf"$m \ge ({values} \log 2 + \log 20) / 0.1$."),
                 (1, f"Rounding up, $m = {m}$.")],
                mistakes=[(2, "Rounds down, or takes logarithms to another base.")],
            ),
            Part(
                f"An engineer lists {rivals} summaries in advance, among them $s$. None "
                "takes more values than $s$ does. She looks at the sample, and returns a "
                "consistent function of whichever summary she likes. Why does your answer "
                "to part (d) not cover her? Give a number of examples that does.",
                [(2, "Her output need not lie in the class that was counted, and the "
                  "class of the summary that she likes depends on the sample."),
                 (2, "The union of all the classes is fixed, holds the target, and has at "
                  rf"most ${rivals} \cdot 2^{{{values}}}$ members. So "
                  rf"$m \ge ({values} \log 2 + \log {20 * rivals}) / 0.1$, and "
                  f"{m_rivals} examples are enough.")],
                mistakes=[(2, f"Explains the fault, but multiplies $m$ by {rivals} "
                           "without a proof.")],
            ),
        ],
        quotes=[UNION_BOUND, EXPONENTIAL],
        given={"kind": kind, "n": n, "rivals": rivals},
        claims={"values": values, "m": m, "m_rivals": m_rivals},
    )  # fmt: skip


def powers(terms: dict[Fraction, int]) -> str:
    """The sum of count * base^m over `terms`, in TeX."""
    return " + ".join(rf"{count} \, ({base})^m" for base, count in terms.items())


@written(minutes=20)
def overlaps(rng: Generator) -> Problem:
    n = pick(rng, [5, 6, 7])
    edges = math.comb(n, 2)
    # `pairs` counts the pairs of sets, by the chance that one input misses them both.
    kind, domain, sets, count, miss, pairs, reason = pick(rng, [
        ("grid", f"the cells of a grid with {n} rows and {n} columns",
         "each row and each column", 2 * n, 1 - Fraction(1, n),
         {1 - Fraction(2, n): n * (n - 1), (1 - Fraction(1, n)) ** 2: n * n},
         f"Two rows or two columns cover {2 * n} cells, and there are {n * (n - 1)} such "
         f"pairs. A row and a column cover {2 * n - 1}, and there are {n * n} such pairs."),
        ("cube", f"the strings of {n} bits",
         r"for each place $j$ and bit $b$, the strings with $b$ in place $j$", 2 * n,
         Fraction(1, 2), {Fraction(1, 4): 2 * n * (n - 1)},
         "Two sets for the same place cover everything, so they are never both missed. "
         f"Each of the other {2 * n * (n - 1)} pairs covers 3/4 of the strings."),
        ("graph", f"the {edges} unordered pairs of {n} people",
         "for each person, the pairs that include that person", n, 1 - Fraction(2, n),
         {1 - Fraction(2 * n - 3, edges): edges},
         f"Two of the sets share one input, so they cover {2 * n - 3} of the {edges}. "
         f"There are {edges} ways to choose the two."),
    ])  # fmt: skip
    upper = powers({miss: count})
    return Problem(
        "How much the union bound wastes",
        r"A finite class $\mathcal{H}$ of classifiers contains the target $c$. A sample "
        r"has $m \ge 1$ inputs, drawn independently from a distribution $\mathcal{D}$ and "
        r"labelled by $c$. Let $F$ be the event that the version space holds a hypothesis "
        r"$h$ whose true risk $R(h)$ is above $\varepsilon$.",
        [
            Part(
                "Define the version space, and say why it is never empty here.",
                [(1, "It is the set of hypotheses in the class that label every example "
                  "correctly."),
                 (1, "The target is one of them.")],
            ),
            Part(
                r"Prove that $\mathbb{P}[F] \le \sum_h (1 - R(h))^m$, where the sum is "
                r"over the $h \in \mathcal{H}$ with $R(h) > \varepsilon$.",
                [(2, "By independence, a fixed $h$ is right on all the examples with "
                  "probability $(1 - R(h))^m$."),
                 (2, "$F$ is the union of these events over a list of hypotheses that "
                  "does not depend on the sample. Apply the union bound.")],
                mistakes=[(2, "Adds the probabilities because the events are said to be "
                           "disjoint or independent.")],
            ),
            Part(
                rf"From now on $\mathcal{{D}}$ is uniform on {domain}, $c$ says $-1$ "
                r"everywhere, and $\varepsilon = 0.1$. Besides $c$, the class has one "
                "hypothesis for each of the following sets, which says $+1$ on that set "
                f"alone: {sets}. Evaluate the bound of part (b), in terms of $m$.",
                [(2, "Such a hypothesis errs exactly on its set, so its true risk is "
                  f"${1 - miss}$, which is above 0.1."),
                 (2, f"There are {count} of them, so the bound is ${upper}$.")],
                mistakes=[(2, r"Puts $\varepsilon$ in place of the true risk."),
                          (3, "Counts the target too.")],
            ),
            Part(
                r"Use Bonferroni's inequality to give a lower bound on $\mathbb{P}[F]$, in "
                "terms of $m$.",
                [(2, "Two hypotheses are both in the version space exactly when every "
                  "input misses the union of their sets."),
                 (3, reason),
                 (1, rf"So $\mathbb{{P}}[F] \ge {upper} - [{powers(pairs)}]$.")],
                mistakes=[(2, "Multiplies the two probabilities without a reason."),
                          (5, "Counts ordered pairs.")],
            ),
            Part(
                r"Show that $\mathbb{P}[F]$, divided by the bound of part (b), tends to 1 "
                r"as $m \to \infty$. Does $\mathbb{P}[F]$, divided by "
                r"$|\mathcal{H}| (1 - \varepsilon)^m$, do so too?",
                [(2, "Two different sets cover more than one does. So each term that is "
                  f"subtracted has a base below ${miss}$, and vanishes when divided by "
                  "the upper bound. The ratio is squeezed to 1."),
                 (2, f"No. Since ${miss} < 0.9$, that ratio tends to 0.")],
                mistakes=[(1, "Shows only that both bounds tend to 0.")],
            ),
        ],
        quotes=[UNION_BOUND, BONFERRONI],
        given={"kind": kind, "n": n},
        claims={"singles": {miss: count}, "pairs": pairs, "all bad": True},
    )  # fmt: skip


@written(minutes=10)
def one_error_allowed(rng: Generator) -> Problem:
    size = pick(rng, [20, 50, 200, 500])
    return Problem(
        "One error allowed",
        rf"A class $\mathcal{{H}}$ has {size} hypotheses. A learner returns one that "
        r"makes at most one error on $m \ge 2$ independent examples. Write $R(h)$ for the "
        r"true risk of $h$, and let $\varepsilon \in (0, 1)$.",
        [
            Part(
                r"Fix $h$ with $R(h) > \varepsilon$. Prove that it makes at most one error "
                r"with probability at most $m (1 - \varepsilon)^{m-1}$.",
                [(2, "If it errs at most once, then for some $i$ it is right on every "
                  "example other than number $i$."),
                 (3, "For each $i$, by independence, that has probability "
                  r"$(1 - R(h))^{m-1} \le (1 - \varepsilon)^{m-1}$."),
                 (1, "Apply the union bound to the $m$ values of $i$.")],
                mistakes=[(3, "Bounds only the probability of exactly one error.")],
            ),
            Part(
                r"Deduce that the learner's output has true risk above $\varepsilon$ with "
                rf"probability at most ${size} \, m (1 - \varepsilon)^{{m-1}}$.",
                [(2, "The learner fails only if the event of part (a) happens for some "
                  "such $h$. The list of these does not depend on the sample."),
                 (2, f"There are at most {size} of them. Apply the union bound.")],
                mistakes=[(1, "Applies part (a) to the output, which is not fixed.")],
            ),
        ],
        quotes=[UNION_BOUND],
    )  # fmt: skip


@written(minutes=10)
def few_literals(rng: Generator) -> Problem:
    k = pick(rng, [3, 4, 5, 6])
    return Problem(
        "Short conjunctions",
        r"Inputs lie in $\{0, 1\}^n$. A literal is a bit or its negation, and a "
        "conjunction says $+1$ when all its literals are true. The target is a conjunction "
        f"of at most {k} literals, and the examples are independent.",
        [
            Part(
                f"Show that there are at most $(2n + 1)^{k}$ such conjunctions.",
                [(3, f"Fill each of {k} places with one of $2n$ literals or with nothing. "
                  "Every such conjunction arises at least once.")],
                mistakes=[(1, f"Counts only those with exactly {k} literals.")],
            ),
            Part(
                "A learner returns a consistent conjunction of this kind. How many "
                r"examples are enough for true risk at most $\varepsilon$, with "
                r"probability at least $1 - \delta$?",
                [(1, "The class is fixed in advance, and holds the target."),
                 (2, "By the bound for finite classes, "
                  rf"$m \ge ({k} \log(2n + 1) + \log(1/\delta)) / \varepsilon$ will do.")],
                mistakes=[(1, "Uses the size of the class in place of its logarithm.")],
            ),
            Part(
                "Another learner starts with all $2n$ literals, and strikes out those that "
                "a positive example violates. Does your bound cover it? Explain.",
                [(2, f"No. That learner may keep more than {k} literals: with no positive "
                  "example it keeps them all."),
                 (2, "So its answer need not lie in the class that was counted.")],
                mistakes=[(0, "Says yes, because that learner is consistent.")],
            ),
        ],
        quotes=[FINITE_CLASS],
    )  # fmt: skip
