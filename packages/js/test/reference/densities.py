"""Writes densities.json: SciPy's log densities and special functions. Run it here, with a Python that has SciPy."""

import json

import numpy as np
from scipy import special, stats

SHAPES = [1e-8, 0.01, 0.5, 1, 2, 15.9, 16, 300, 1e4]
DENSITIES = []


def add_density(emission, values, log_densities):
    DENSITIES.append({"emission": emission, "values": values, "logDensities": [float(value) for value in log_densities]})


for shape in SHAPES[1:-1]:
    values = [1e-310, 1e-9, 0.4, 3, 3.1, 80]
    add_density({"type": "gamma", "means": [3], "variances": [9 / shape]}, values, stats.gamma.logpdf(values, shape, scale=3 / shape))
    values = [1e-310, 1e-9, 0.3, 0.5, 1 - 1e-12]
    add_density({"type": "beta", "alphas": [shape], "betas": [2.5]}, values, stats.beta.logpdf(values, shape, 2.5))
for variance in [1e-6, 0.3, 40]:
    values = [1e-100, 0.2, 7.39, 1e50]
    add_density({"type": "log-normal", "logMeans": [2], "logVariances": [variance]}, values, stats.lognorm.logpdf(values, variance**0.5, scale=np.exp(2)))
for concentration in [0, 0.2, 8, 21.9, 22, 700]:
    values = [-np.pi, -1, 0, 2.9, np.pi, 40, -12345.678, 1e15]
    log_densities = concentration * (np.cos(values) * np.cos(3) + np.sin(values) * np.sin(3) - 1) - np.log(2 * np.pi * special.i0e(concentration))
    assert np.allclose(log_densities[:5], stats.vonmises.logpdf(values[:5], concentration, loc=3), rtol=1e-12)
    add_density({"type": "von-mises", "means": [3], "concentrations": [concentration]}, values, log_densities)
for degrees in [1e-3, 1, 4.5, 33, 1e6, 1e15]:
    values = [-1e90, -3, 1, 1.001, 9]
    add_density({"type": "student-t", "locations": [1], "scales": [0.7], "degreesOfFreedom": [degrees]}, values, stats.t.logpdf(values, degrees, 1, 0.7))
for probabilities, values in [([0.3, 0.7], [[0, 0], [3, 0], [12, 31]]), ([0.25, 0, 0.75], [[1, 0, 0], [40, 0, 100]])]:
    add_density({"type": "multinomial", "probabilities": [probabilities]}, values, [stats.multinomial.logpmf(row, sum(row), probabilities) for row in values])

ARGUMENTS = [*np.logspace(-8, 8, 33), 1, 2, 15.999, 16, 21.999, 22]
ANGLES = [*np.linspace(-7, 7, 29), 9999.5, 10000.5, -3e9, 1e15]
# SciPy's betaln loses digits where one argument is far larger than the other. These pairs avoid that.
PAIRS = [(a, b) for a in SHAPES for b in SHAPES[:-1] if max(a, b) < 1e3] + [(1e4, 2e4), (1e8, 1e8), (1e8, 0.5), (1e-8, 1e8)]
FUNCTIONS = {
    "logGamma": [[x, special.gammaln(x)] for x in ARGUMENTS],
    "logScaledBesselI0": [[x, np.log(special.i0e(x))] for x in ARGUMENTS],
    "logBeta": [[a, b, special.betaln(a, b)] for a, b in PAIRS],
    "cosineAndSine": [[x, np.cos(x), np.sin(x)] for x in ANGLES],
}

with open("densities.json", "w") as file:
    lines = ",\n".join(json.dumps(density) for density in DENSITIES)
    file.write(f'{{"densities": [\n{lines}\n],\n"functions": {json.dumps(FUNCTIONS)}}}\n')
