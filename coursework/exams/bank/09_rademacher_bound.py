"""Written problems on chapter 9, with their marking schemes."""

from numpy.random import Generator

from coursework.exams.problems import Part, Problem
from coursework.exams.results import CAUCHY_SCHWARZ, JENSEN, MASSART, MCDIARMID, RADEMACHER
from questions import pick, written

LARGEST_GAP = (
    r"Let $z, z_1, \dots, z_m$ be independent draws from one distribution, and let "
    r"$\mathcal{G}$ be a fixed set of functions into $[0, 1]$. Put "
    r"$\Phi = \sup_{g \in \mathcal{G}} (\mathbb{E}[g(z)] - \frac{1}{m} \sum_i g(z_i))$."
)


@written(minutes=20)
def words_on_a_circle(rng: Generator) -> Problem:
    word, c, reason, witness = pick(rng, [
        ("111", 3, "Changing a bit from 0 to 1 destroys no copy, and creates at most the "
         "three that cover it", "11011 into 11111"),
        ("101", 2, "Changing a bit from 0 to 1 can destroy only the copy with it in the "
         "middle, and create only the two with it at an end", "10001 into 10101"),
        ("010", 2, "Changing a bit from 1 to 0 can destroy only the copy with it in the "
         "middle, and create only the two with it at an end", "01110 into 01010"),
        ("110", 1, "Changing a bit from 0 to 1 can destroy only the copy that ends there. "
         "It creates at most one, since copies of 110 cannot overlap", "00010 into 00110"),
    ])  # fmt: skip
    exponent = "25" if c == 1 else f"25/{c**2}"
    return Problem(
        "Bounded differences",
        LARGEST_GAP,
        [
            Part(
                "Define what it means for a function of $m$ arguments to have bounded "
                "differences, with constant $c$.",
                [(2, "Changing any one argument changes its value by at most $c$, whatever "
                  "the other arguments are.")],
            ),
            Part(
                r"Let $\delta \in (0, 1)$. Prove that, with probability at least "
                r"$1 - \delta$, "
                r"$\Phi \le \mathbb{E}[\Phi] + \sqrt{\log(1/\delta) / (2m)}$.",
                [(2, "Replacing one $z_i$ changes the bracket by at most $1/m$ for each "
                  "$g$, because $g$ takes values in $[0, 1]$."),
                 (2, r"Each new bracket is at most the old $\Phi$ plus $1/m$, so the new "
                  r"$\Phi$ is too. The same holds with old and new exchanged."),
                 (2, r"By McDiarmid's inequality, $\Phi$ exceeds its mean by $\varepsilon$ "
                  r"with probability at most $e^{-2m\varepsilon^2}$. Set this to $\delta$ "
                  "and solve.")],
                mistakes=[(4, "Assumes that the same $g$ attains both suprema.")],
            ),
            Part(
                "Now 800 independent fair bits are written round a circle. Let $F$ be the "
                "number of starting places at which three consecutive bits, read "
                "clockwise, "
                f"spell {word}. Copies are counted even if they overlap. Find the least "
                "constant $c$ with which $F$ has bounded differences, and prove that it is "
                "the least.",
                [(3, f"{reason}. The opposite change undoes this one. So $c = {c}$ "
                  "will do."),
                 (2, f"Turning {witness} changes $F$ by exactly {c}.")],
                mistakes=[(3, "Gives no example that attains the constant."),
                          (2, "Gives a valid constant that is not the least.")],
            ),
            Part(
                r"Find $\mathbb{E}[F]$, and bound $\mathbb{P}[F \ge 200]$ by McDiarmid's "
                "inequality.",
                [(2, "Each place starts a copy with probability $1/8$. By linearity, "
                  r"$\mathbb{E}[F] = 100$."),
                 (3, r"The bits are independent, so with $\varepsilon = 100$ the bound is "
                  rf"$\exp(-2 \cdot 100^2 / (800 \cdot {c}^2)) = \exp(-{exponent})$.")],
                mistakes=[(3, r"Takes $\varepsilon = 200$."),
                          (3, "Treats $F$ as an average, with constant $c/800$.")],
            ),
            Part(
                "$F$ is a sum of 800 indicators. Show that Hoeffding's inequality for "
                "independent variables does not apply to them.",
                [(2, "Two neighbouring places both start a copy with probability "
                  f"{'$1/16$' if word == '111' else '0'}, and not $1/64$. So the "
                  "indicators "
                  "are not independent.")],
            ),
        ],
        quotes=[MCDIARMID],
        given={"word": word, "witness": witness},
        claims={"c": c, "attained": c, "mean": 100, "exponent": -25 / c**2,
                "neighbours": 1 / 16 if word == "111" else 0},
    )  # fmt: skip


@written(minutes=24)
def interpolation(rng: Generator) -> Problem:
    kind, functions, k, nodes, basis = pick(rng, [
        ("triangle", r"$g(u, v) = a + bu + cv$ on the triangle $u, v \ge 0$, $u + v \le 1$",
         3, "the corners $(0, 0)$, $(1, 0)$ and $(0, 1)$", "$1 - u - v$, $u$ and $v$"),
        ("square", "$g(u, v) = a + bu + cv + duv$ on the square $[0, 1]^2$", 4,
         "the corners $(0, 0)$, $(1, 0)$, $(0, 1)$ and $(1, 1)$",
         "$(1 - u)(1 - v)$, $u(1 - v)$, $(1 - u)v$ and $uv$"),
        ("kink", "$g(u) = a + bu + c|u|$ on the interval $[-1, 1]$", 3,
         "the points $-1$, 0 and 1", r"$\max(-u, 0)$, $1 - |u|$ and $\max(u, 0)$"),
    ])  # fmt: skip
    return Problem(
        "Symmetrisation and interpolation",
        LARGEST_GAP,
        [
            Part(
                r"Define the expected Rademacher complexity $\mathfrak{R}_m(\mathcal{G})$.",
                [(2, r"It is $\mathbb{E}[\sup_g \frac{1}{m} \sum_i \sigma_i g(z_i)]$, over "
                  r"the draws and over independent uniform signs $\sigma_i$.")],
            ),
            Part(
                r"Prove that $\mathbb{E}[\Phi] \le 2 \mathfrak{R}_m(\mathcal{G})$.",
                [(3, r"Take a second, independent sample $z_1', \dots, z_m'$. A "
                  "supremum of "
                  "expectations is at most the expectation of the supremum, so "
                  r"$\mathbb{E}[\Phi] \le \mathbb{E} \sup_g \frac{1}{m} \sum_i "
                  r"(g(z_i') - g(z_i))$."),
                 (3, "Exchanging $z_i$ with $z_i'$ leaves the joint law unchanged. So term "
                  r"$i$ may be multiplied by any fixed sign, and hence by a random "
                  r"$\sigma_i$."),
                 (2, "The supremum of a sum is at most the sum of the suprema. Each has "
                  r"mean $\mathfrak{R}_m(\mathcal{G})$, as $-\sigma$ has the law of "
                  r"$\sigma$.")],
                mistakes=[(5, "Inserts the signs with no reason."),
                          (6, "Exchanges the supremum and the expectation as an "
                           "equality.")],
            ),
            Part(
                r"Let $\phi_1, \dots, \phi_k$ be fixed non-negative functions that add up "
                r"to 1 at every point. Suppose that each $g \in \mathcal{G}$ equals "
                r"$\sum_j w_j \phi_j$ for some $w \in [0, 1]^k$. Prove that "
                r"$\mathfrak{R}_m(\mathcal{G}) \le \frac{1}{2} \sqrt{k/m}$. *Hint:* "
                "fix the "
                r"draws, and put $W_j = \sum_i \sigma_i \phi_j(z_i)$.",
                [(3, r"$\sum_i \sigma_i g(z_i) = \sum_j w_j W_j \le \sum_j \max(W_j, 0)$. "
                  r"By symmetry, $\max(W_j, 0)$ has mean $\frac{1}{2} \mathbb{E}|W_j|$."),
                 (3, r"By Jensen's inequality, $\mathbb{E}|W_j| \le \sqrt{s_j}$, where "
                  r"$s_j = \mathbb{E}[W_j^2] = \sum_i \phi_j(z_i)^2$."),
                 (2, r"Since $\phi_j^2 \le \phi_j$, $\sum_j s_j \le m$. By the "
                  r"Cauchy–Schwarz inequality, $\sum_j \sqrt{s_j} \le \sqrt{km}$. "
                  "Divide by "
                  "$m$, and average over the draws.")],
                mistakes=[(6, "Loses the factor $1/2$.")],
            ),
            Part(
                rf"Let $\mathcal{{G}}$ hold those functions {functions}, with real "
                "coefficients, whose values all lie in $[0, 1]$. Show that part (c) "
                "applies "
                f"with $k = {k}$. How many draws are enough for "
                r"$\mathbb{E}[\Phi] \le 0.05$?",
                [(3, rf"Take the $\phi_j$ to be {basis}. They are non-negative, and add up "
                  "to 1."),
                 (2, f"Let the $w_j$ be the values of $g$ at {nodes}. They lie in "
                  "$[0, 1]$, "
                  r"and expanding $\sum_j w_j \phi_j$ gives $g$."),
                 (1, rf"$\mathbb{{E}}[\Phi] \le \sqrt{{{k}/m}}$, so {400 * k} "
                  "are enough.")],
                mistakes=[(1, r"Takes the terms of the formula for $g$ as the $\phi_j$.")],
            ),
        ],
        quotes=[JENSEN, CAUCHY_SCHWARZ],
        given={"kind": kind},
        claims={"k": k, "weights": True, "bounded": True, "m": 400 * k},
    )  # fmt: skip


@written(minutes=10)
def mean_vector(rng: Generator) -> Problem:
    B = pick(rng, [2, 3, 5, 10])
    return Problem(
        "The mean of random vectors",
        r"Independent random vectors $x_1, \dots, x_m$ in $\mathbb{R}^n$ have mean 0 and "
        f"Euclidean length at most {B}. Their average has length $F$.",
        [
            Part(
                rf"Prove that $\mathbb{{E}}[F] \le {B} / \sqrt{{m}}$.",
                [(3, r"Expand $F^2$. By independence the cross terms have mean 0, so "
                  rf"$\mathbb{{E}}[F^2] \le {B**2}/m$."),
                 (2, r"By Jensen's inequality, $\mathbb{E}[F]^2 \le \mathbb{E}[F^2]$.")],
                mistakes=[(3, "Drops the cross terms with no reason.")],
            ),
            Part(
                r"Let $\delta \in (0, 1)$. Prove that, with probability at least "
                rf"$1 - \delta$, $F \le {B} (1 + \sqrt{{2 \log(1/\delta)}}) / \sqrt{{m}}$.",
                [(3, f"Replacing one vector moves the average by at most ${2 * B}/m$. By "
                  "the triangle inequality, $F$ changes by no more."),
                 (2, r"By McDiarmid's inequality, $F \le \mathbb{E}[F] + "
                  rf"{B} \sqrt{{2 \log(1/\delta) / m}}$ with probability at least "
                  r"$1 - \delta$. Apply part (a).")],
                mistakes=[(3, f"Takes the change to be at most ${B}/m$.")],
            ),
        ],
        quotes=[JENSEN, MCDIARMID],
    )  # fmt: skip


@written(minutes=10)
def frequencies(rng: Generator) -> Problem:
    k = pick(rng, [10, 20, 50, 100])
    return Problem(
        "Estimating a distribution",
        f"We make $m$ independent draws from a distribution on {k} values. The "
        "frequency of "
        r"a set of values is the fraction of the draws in it. Let $\mathcal{G}$ hold the "
        r"indicator functions of all such sets, and let $\delta \in (0, 1)$.",
        [
            Part(
                r"Prove that the expected Rademacher complexity of $\mathcal{G}$ is "
                "at most "
                rf"$\frac{{1}}{{2}} \sqrt{{{2 * k} \log(2) / m}}$.",
                [(3, f"It gives at most $2^{{{k}}}$ vectors on any sample. Subtracting "
                  "$1/2$ from every entry leaves the complexity unchanged, and gives each "
                  r"the length $\sqrt{m}/2$."),
                 (2, "Apply Massart's lemma, and average over the sample.")],
                mistakes=[(3, "Does not shift, and loses the factor $1/2$.")],
            ),
            Part(
                r"Deduce that, with probability at least $1 - \delta$, every set has a "
                rf"frequency within $\sqrt{{{2 * k} \log(2) / m}} + "
                r"\sqrt{\log(1/\delta) / (2m)}$ of its probability.",
                [(3, r"$\mathcal{G}$ is fixed, with values in $[0, 1]$. By the Rademacher "
                  "bound, no probability exceeds its frequency by more than that."),
                 (2, "The complement of a set has the opposite difference, and is in the "
                  "class too. So the same event covers the other direction.")],
                mistakes=[(3, "Proves only one direction."),
                          (4, "Takes a union of two directions, and gets "
                           r"$\log(2/\delta)$.")],
            ),
        ],
        quotes=[MASSART, RADEMACHER],
    )  # fmt: skip
