"""Writes textbook.json: small models, with hmmlearn's results. Run it here, with a Python that has hmmlearn."""

import json

import numpy as np
from hmmlearn import hmm

TWO_STATES = {"start": [0.6, 0.4], "transition": [[0.7, 0.3], [0.4, 0.6]]}
POINTS = [[0.3, 1.1], [2.9, 0.2], [3.4, -1.0], [1.4, 0.8], [-0.6, 0.1], [0.2, 1.9], [2.2, 0.4], [4.0, -0.3]]
MEANS = [[0, 1], [3, 0]]
CASES = {
    # Wikipedia, "Viterbi algorithm" and "Forward-backward algorithm".
    "fever": ({**TWO_STATES, "emission": [[0.5, 0.4, 0.1], [0.1, 0.3, 0.6]]}, [0, 1, 2]),
    "umbrella": (
        {"start": [0.5, 0.5], "transition": [[0.7, 0.3], [0.3, 0.7]], "emission": [[0.9, 0.1], [0.2, 0.8]]},
        [0, 0, 1, 0, 0],
    ),
    # The model of Durbin, Eddy, Krogh and Mitchison, Biological Sequence Analysis (1998), on synthetic rolls.
    "casino": (
        {"start": [0.5, 0.5], "transition": [[0.95, 0.05], [0.1, 0.9]], "emission": [[1 / 6] * 6, [0.1] * 5 + [0.5]]},
        [int(roll) - 1 for roll in "2415331245216663666516626643125421342153"],
    ),
    "poisson": ({**TWO_STATES, "emission": {"type": "poisson", "rates": [3.5, 20]}}, [2, 0, 11, 24, 19, 9, 4, 300]),
    "diagonal": ({**TWO_STATES, "emission": {"type": "gaussian", "means": MEANS, "variances": [[1, 2], [0.5, 1]]}}, POINTS),
    "full": (
        {**TWO_STATES, "emission": {"type": "gaussian", "means": MEANS, "covariances": [[[1, 0.6], [0.6, 1]], [[1, -0.5], [-0.5, 2]]]}},
        POINTS,
    ),
    "mixture": (
        {**TWO_STATES, "emission": {"type": "gaussian-mixture", "weights": [[0.3, 0.7], [0.5, 0.5]], "means": [MEANS, [[1, 1], [4, -1]]], "variances": [[[1, 2], [0.5, 1]], [[2, 1], [1, 1]]]}},
        POINTS,
    ),
}


def build_model(spec):
    emission, options = spec["emission"], {"n_components": 2, "n_iter": 1, "init_params": ""}
    if isinstance(emission, list):
        model = hmm.CategoricalHMM(n_features=len(emission[0]), **options)
        model.emissionprob_ = np.array(emission)
    elif "rates" in emission:
        model = hmm.PoissonHMM(**options)
        model.lambdas_ = np.array(emission["rates"])[:, None]
    elif "weights" in emission:
        # Its variances are taken about the old means, so its emissions are kept fixed.
        model = hmm.GMMHMM(n_mix=2, params="st", **options)
        model.weights_, model.means_, model.covars_ = (np.array(emission[name], dtype=float) for name in ("weights", "means", "variances"))
    else:
        covariance_type = "diag" if "variances" in emission else "full"
        model = hmm.GaussianHMM(covariance_type=covariance_type, covars_prior=0, **options)
        model.means_ = np.array(emission["means"], dtype=float)
        model.covars_ = np.array(emission.get("variances") or emission["covariances"])
    model.startprob_, model.transmat_ = np.array(spec["start"]), np.array(spec["transition"])
    return model


def compute_results(name, spec, observations):
    model, X = build_model(spec), np.array(observations).reshape(len(observations), -1)
    score, path = model.decode(X)
    results = {"path": path.tolist(), "logProbability": score, "logLikelihood": model.score(X)}
    results["posteriors"] = model.predict_proba(X).ravel().tolist()
    results["logLikelihoodAfterOneIteration"] = model.fit(X).score(X)
    return json.dumps({"name": name, "spec": spec, "observations": observations, **results})


with open("textbook.json", "w") as file:
    file.write("[\n" + ",\n".join(compute_results(name, *case) for name, case in CASES.items()) + "\n]\n")
