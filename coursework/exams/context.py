"""What a short question takes from its chapter, and so must be told in an exam.

`CONTEXT` is printed before the question of that name. It gives the symbols, and the form
of any bound whose constants differ from book to book.
"""

NOTATION = (
    r"Unless a question says otherwise, a sample $S$ has $m$ independent examples, $h_S$ "
    r"is what a learner returns from it, and $\mathcal{H}$ is a class of hypotheses. The "
    r"true risk of $h$ is $R(h)$, and its empirical risk is $\hat{R}_S(h)$. Its *gap* is "
    r"$R(h) - \hat{R}_S(h)$, and its *two-sided gap* is the absolute value of that. The "
    r"accuracy is $\varepsilon$, and $\delta$ is the probability of failure. The *mass* "
    "of a set is its probability. ERM is empirical risk minimisation. Logarithms are "
    "natural."
)

HOEFFDING = (
    "Hoeffding's one-sided bound: the mean of $m$ independent variables in $[0, 1]$ falls "
    "$t$ or more below its expectation with probability at most $e^{-2mt^2}$. "
    "The same holds above."
)
BINOMIAL = (
    r"After $k$ errors in $m$ tests, the binomial (Clopper–Pearson) bound at confidence "
    r"$1 - \delta$ is the largest risk under which at most $k$ errors have probability at "
    r"least $\delta$."
)
KL = r"Write $\mathrm{kl}(q \,\|\, p) = q \log \frac{q}{p} + (1 - q) \log \frac{1-q}{1-p}$."
KL_BOUND = (
    rf"{KL} After an error rate $q$ in $N$ independent trials, the kl bound is the largest "
    r"$p$ with $\mathrm{kl}(q \,\|\, p) \le \log(1/\delta) / N$."
)
RADEMACHER = (
    r"The Rademacher bound: if a fixed class of functions into $[0, 1]$ has expected "
    r"Rademacher complexity $r$, then with probability at least $1 - \delta$ no member's "
    r"expectation exceeds its sample mean by more than $2r + \sqrt{\log(1/\delta) / (2m)}$."
)
NO_ABSOLUTE_VALUE = (
    "Here Rademacher complexity is defined with the factor $1/m$, and no absolute value."
)
MASSART = (
    "By Massart's lemma, $N$ vectors of length at most $r$ in $\\mathbb{R}^m$ have "
    r"Rademacher complexity at most $r \sqrt{2 \log N} / m$."
)
LINEAR = (
    r"On inputs $x_1, \dots, x_m$, the functions $\langle w, x \rangle$ with "
    r"$\|w\| \le \Lambda$ have empirical Rademacher complexity at most "
    r"$\Lambda \sqrt{\sum_i \|x_i\|^2} / m$."
)
HEDGE = (
    r"Hedge gives each expert a weight proportional to $e^{-\eta L}$, where $L$ is that "
    "expert's total loss so far."
)
FTRL = "FTRL stands for follow the regularised leader."
MINIMUM_NORM = (
    r"In the model below, minimum-norm least squares with $m$ examples and $n$ features "
    r"has mean excess risk $s^2 n / (m - n - 1)$ if $m \ge n + 2$, and "
    r"$\|w^*\|^2 (1 - m/n) + s^2 m / (n - m - 1)$ if $n \ge m + 2$."
)

CONTEXT = {
    "04/larger_class": "The bound for consistent learners asks for "
    r"$(\log |\mathcal{H}| + \log(1/\delta)) / \varepsilon$ examples.",
    "05/examples_needed": HOEFFDING,
    "05/no_errors": BINOMIAL,
    "05/order_of_bounds": f"{BINOMIAL} {KL_BOUND}",
    "05/best_of_many": HOEFFDING,
    "05/copies": HOEFFDING,
    "06/sample_size": HOEFFDING,
    "07/band": r"By the DKW inequality, an empirical distribution function is somewhere "
    r"more than $\varepsilon$ from the true one with probability at most "
    r"$2e^{-2m\varepsilon^2}$.",
    "08/noise_error": NO_ABSOLUTE_VALUE,
    "08/by_hand": NO_ABSOLUTE_VALUE,
    "08/rules": NO_ABSOLUTE_VALUE,
    "09/mcdiarmid": "McDiarmid's bound for $m$ variables, bounded differences $c$ and a "
    r"deviation $\varepsilon$ is $e^{-2\varepsilon^2 / (mc^2)}$.",
    "09/loss_range": RADEMACHER,
    "09/guarantee": RADEMACHER,
    "10/ramp_loss": r"The ramp loss of a margin $u$ is $\min(1, \max(0, 1 - u/\rho))$.",
    "10/contraction": NO_ABSOLUTE_VALUE,
    "10/linear": LINEAR,
    "11/complexity": "A network has $L$ matrices, whose Frobenius norms multiply to at "
    "most $M$, and its inputs have length at most $B$.",
    "13/counting": MASSART,
    "15/occam_bound": "For a hypothesis of prior weight $p$, the Occam bound adds "
    r"$\sqrt{(\log(1/p) + \log(1/\delta)) / (2m)}$ to the empirical risk.",
    "15/compression_bound": "A compression scheme of size $k$ rebuilds its hypothesis "
    "from at most $k$ examples. The compression bound is a union bound over those sets of "
    r"examples, and does not replace $1 - \varepsilon$ by $e^{-\varepsilon}$.",
    "16/no_errors": rf"{KL} For a posterior $Q$ and a prior $P$, the PAC-Bayes bound is "
    r"$\mathrm{kl}(\hat{R}_S(Q) \,\|\, R(Q)) \le "
    r"(\mathrm{KL}(Q \,\|\, P) + \log(2\sqrt{m}/\delta)) / m$.",
    "16/sampling": KL_BOUND,
    "16/menu": "The PAC-Bayes bound for a posterior $Q$ and a prior $P$ has the numerator "
    r"$\mathrm{KL}(Q \,\|\, P) + \log(2\sqrt{m}/\delta)$.",
    "17/rare_class": BINOMIAL,
    "17/flawed_proof": BINOMIAL,
    "19/hedge_weights": HEDGE,
    "19/rounds_needed": r"With $N$ experts and step size $\eta$, Hedge has regret at most "
    r"$(\log N)/\eta + \eta T/8$. To tune it is to choose the best $\eta$.",
    "19/squared_loss": rf"{HEDGE} For an $\eta$-exp-concave loss and $N$ experts, the "
    r"weighted mean has regret at most $(\log N)/\eta$.",
    "20/rounds_needed": "The edge is 1/2 minus the largest weighted error, and $T$ counts "
    "the rounds.",
    "21/dual_by_hand": r"The soft SVM minimises $\|w\|^2/2$ plus $C$ times the sum of the "
    r"hinge losses, and $w = \sum_i \alpha_i y_i x_i$.",
    "21/complexity": LINEAR,
    "22/sgd_examples": r"On a ball of radius $\Lambda$, with gradients of length at most "
    r"$G$, one pass of averaged SGD from the centre has mean excess risk at most "
    r"$\Lambda^2 / (2 \eta m) + \eta G^2 / 2$, where $\eta$ is its step size.",
    "22/sgd_proof": r"A convex loss $\ell$ has gradients of length at most $G$ on a ball "
    r"of radius $\Lambda$, and $z_t$ is example number $t$.",
    "24/one_scale": MASSART,
    "24/rate": "Up to constants, Dudley's bound is "
    r"$a + m^{-1/2} \int_a^1 \sqrt{\log N(\varepsilon)} \, d\varepsilon$, where "
    r"$N(\varepsilon)$ is the covering number.",
    "25/mean_risk": MINIMUM_NORM,
    "25/more_data": MINIMUM_NORM,
    "25/unused_features": MINIMUM_NORM,
    "27/adaptive_set": "A label's adaptive score is the total probability of the likelier "
    "labels, plus $U$ times its own, where $U$ is uniform on $[0, 1]$.",
    "28/fold_margin": "Hoeffding's lemma: a variable $Z$ with mean 0 and a range of "
    r"length 1 has $\mathbb{E}[e^{\lambda Z}] \le e^{\lambda^2 / 8}$.",
    "30/natarajan_count": r"With $k$ labels and Natarajan dimension $d$, a class labels "
    r"$m$ points in at most $\sum_{i=0}^d \binom{m}{i} \binom{k}{2}^i$ ways.",
    "31/steps_needed": r"On a convex, $\beta$-smooth function, $T$ gradient steps of size "
    r"$1/\beta$ come within $\beta r^2 / (2T)$ of the minimum, from a distance $r$.",
    "31/log_regret": r"With $T$ losses that are $\lambda$-strongly convex, and "
    r"subgradients of length at most $G$, the steps $1/(\lambda t)$ give regret at most "
    r"$G^2 (1 + \log T) / (2\lambda)$.",
    "31/ftrl_chain": FTRL,
    "31/which_regulariser": FTRL,
}
