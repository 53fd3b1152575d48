"""Entries of the formula sheet that problems on many chapters quote."""

from coursework.exams.problems import Result

UNION_BOUND = Result(
    "The union bound",
    r"For finitely or countably many events $A_1, A_2, \dots$, "
    r"$\mathbb{P}[\bigcup_i A_i] \le \sum_i \mathbb{P}[A_i]$.",
)
EXPONENTIAL = Result(
    "The exponential inequality",
    r"For every real $x$, $1 + x \le e^x$, and so $1 - x \le e^{-x}$.",
)
MARKOV = Result(
    "Markov's inequality",
    r"If $Z \ge 0$ is a random variable and $t > 0$, then "
    r"$\mathbb{P}[Z \ge t] \le \mathbb{E}[Z] / t$.",
)
JENSEN = Result(
    "Jensen's inequality",
    r"If $f$ is convex and $Z$ is a random variable, then "
    r"$f(\mathbb{E}[Z]) \le \mathbb{E}[f(Z)]$. If $f$ is concave, the reverse holds.",
)
CAUCHY_SCHWARZ = Result(
    "The Cauchy–Schwarz inequality",
    r"For vectors $u$ and $v$, $|\langle u, v \rangle| \le \|u\|_2 \, \|v\|_2$.",
)
HOEFFDING = Result(
    "Hoeffding's inequality",
    r"Let $\bar{Z}$ be the mean of $m$ independent random variables with values in "
    r"$[a, b]$, and let $t > 0$. Each of the events $\bar{Z} - \mathbb{E}[\bar{Z}] \ge t$ "
    r"and $\mathbb{E}[\bar{Z}] - \bar{Z} \ge t$ has probability at most "
    r"$e^{-2 m t^2 / (b - a)^2}$.",
)
MCDIARMID = Result(
    "McDiarmid's inequality",
    r"Let $F$ be a function of $m$ independent random variables, which changes by at most "
    r"$c$ when any one of them is changed, and let $\varepsilon > 0$. Each of the events "
    r"$F - \mathbb{E}[F] \ge \varepsilon$ and $\mathbb{E}[F] - F \ge \varepsilon$ has "
    r"probability at most $e^{-2 \varepsilon^2 / (m c^2)}$.",
)
FINITE_CLASS = Result(
    "Consistent learners on a finite class",
    r"Let a finite class $\mathcal{H}$, fixed in advance, contain the target, and let "
    r"$\varepsilon, \delta \in (0, 1)$. Given "
    r"$m \ge (\log |\mathcal{H}| + \log(1/\delta)) / \varepsilon$ independent examples, "
    r"with probability at least $1 - \delta$ every $h \in \mathcal{H}$ that is consistent "
    r"with them has true risk at most $\varepsilon$.",
)
MASSART = Result(
    "Massart's lemma",
    r"Let $A \subset \mathbb{R}^m$ be a finite set of vectors of Euclidean length at most "
    r"$r$, and let $\sigma_1, \dots, \sigma_m$ be independent uniform signs. Then "
    r"$\mathbb{E}[\max_{a \in A} \frac{1}{m} \sum_i \sigma_i a_i] "
    r"\le r \sqrt{2 \log |A|} / m$.",
)
SAUER = Result(
    "Sauer's lemma",
    r"A class of VC dimension $d$ labels any $m$ points in at most "
    r"$\sum_{i=0}^d \binom{m}{i}$ ways. For $m \ge d \ge 1$ this is at most $(em/d)^d$.",
)
CONTRACTION = Result(
    "The contraction lemma",
    r"Let $A \subset \mathbb{R}^m$ be non-empty and bounded, let $\phi_1, \dots, \phi_m$ "
    r"be $\kappa$-Lipschitz, and let $\sigma_i$ be independent uniform signs. Then "
    r"$\mathbb{E} \sup_{a \in A} \sum_i \sigma_i \phi_i(a_i) \le \kappa \, \mathbb{E} "
    r"\sup_{a \in A} \sum_i \sigma_i a_i$.",
)
LINEAR = Result(
    "The complexity of linear scores",
    r"On any $m$ inputs of Euclidean length at most $B$, the functions $x \mapsto \langle "
    r"w, x \rangle$ with $\|w\|_2 \le \Lambda$ have empirical Rademacher complexity at "
    r"most $\Lambda B / \sqrt{m}$.",
)
RADEMACHER = Result(
    "The Rademacher bound for bounded functions",
    r"Let $\mathcal{G}$ be a fixed set of functions into $[0, 1]$, with expected "
    r"Rademacher complexity $\mathfrak{R}_m(\mathcal{G})$. With probability at least $1 - "
    r"\delta$ over independent draws $z_1, \dots, z_m$, every $g \in \mathcal{G}$ has "
    r"$\mathbb{E}[g(z)] \le \frac{1}{m} \sum_i g(z_i) + 2 \mathfrak{R}_m(\mathcal{G}) + "
    r"\sqrt{\log(1/\delta) / (2m)}$.",
)
