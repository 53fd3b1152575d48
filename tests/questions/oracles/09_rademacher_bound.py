from itertools import product

import numpy as np
from scipy import optimize

import pacutils as pac


def forecast(rolls, left):
    endings = product(range(1, 7), repeat=left)
    return np.mean([6 - len({*rolls, *ending}) for ending in endings])


def mcdiarmid(m, c, epsilon):
    """The Chernoff method, with Hoeffding's lemma for each increment."""
    best = optimize.minimize_scalar(
        lambda s: m * (s * c) ** 2 / 8 - s * epsilon, bounds=(0, 5)
    )
    return np.exp(best.fun)


def loss_range(top, m, mean, complexity):
    scaled = 2 * complexity / top
    gap = pac.bounds.rademacher_gap(complexity=scaled, m=m, delta=0.05, empirical=False)
    return top * (mean / top + gap)


def guarantee(option, m, error, complexity):
    gap = pac.bounds.rademacher_gap(complexity=complexity, m=m, delta=0.05, empirical=False)
    return 0 <= float(option.rstrip(".").split()[-1]) - (error + gap) < 0.001


def usually_small(m, prize):
    values = [np.mean(coins) + prize * all(coins) for coins in product([0, 1], repeat=m)]
    cube = np.reshape(values, [2] * m)
    return max(abs(np.diff(cube, axis=i)).max() for i in range(m))
