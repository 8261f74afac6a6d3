"""Writes mixture-m-step.json: one EM iteration of hmmlearn's GMMHMM. Run it here, with a Python that has hmmlearn."""

import json

import numpy as np
from hmmlearn import hmm

START = [0.6, 0.4]
TRANSITION = [[0.7, 0.3], [0.4, 0.6]]
WEIGHTS = [[0.3, 0.7], [0.5, 0.5]]
MEANS = np.array([[[0, 1], [3, 0]], [[1, 1], [4, -1]]], dtype=float)
VARIANCES = np.array([[[1, 2], [0.5, 1]], [[2, 1], [1, 1]]])
COVARIANCES = VARIANCES[..., None] * np.eye(2) + 0.3 * (1 - np.eye(2))
OBSERVATIONS = np.random.default_rng(1).normal([2, 0], [2, 1.5], (40, 2)).round(2)


def run_iteration(covariance_type, field, covariances):
    model = hmm.GMMHMM(2, n_mix=2, covariance_type=covariance_type, n_iter=1, init_params="")
    model.startprob_, model.transmat_ = np.array(START), np.array(TRANSITION)
    model.weights_, model.means_, model.covars_ = np.array(WEIGHTS), MEANS.copy(), covariances.copy()
    model.fit(OBSERVATIONS)
    # hmmlearn takes second moments about the previous means. This recenters them on the new ones.
    shift = model.means_ - MEANS
    correction = shift**2 if covariance_type == "diag" else shift[..., None] * shift[..., None, :]
    initial = {"type": "gaussian-mixture", "weights": WEIGHTS, "means": MEANS.tolist(), field: covariances.tolist()}
    fitted = {"weights": model.weights_.tolist(), "means": model.means_.tolist(), field: (model.covars_ - correction).tolist()}
    spec = {"start": START, "transition": TRANSITION, "emission": initial}
    return json.dumps({"name": field, "spec": spec, "observations": OBSERVATIONS.tolist(), "fitted": fitted})


with open("mixture-m-step.json", "w") as file:
    cases = [run_iteration("diag", "variances", VARIANCES), run_iteration("full", "covariances", COVARIANCES)]
    file.write("[\n" + ",\n".join(cases) + "\n]\n")
