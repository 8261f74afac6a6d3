import time

import numpy as np
from hmmlearn import base, hmm


class ScoreHMM(base.BaseHMM):
    """Takes log scores as its observations."""

    def _compute_log_likelihood(self, X):
        return X


def build_model(dataset, iterations=1):
    emission = dataset.emission
    options = {"implementation": "scaling", "init_params": "", "n_iter": iterations, "tol": -np.inf}
    options["n_components"] = len(dataset.start)
    if dataset.family == "symbols":
        model = hmm.CategoricalHMM(n_features=len(emission[0]), **options)
        model.emissionprob_ = np.array(emission)
    elif dataset.family == "poisson":
        model = hmm.PoissonHMM(**options)
        model.lambdas_ = np.array(emission["rates"])
    elif dataset.family == "gaussian":
        has_full_covariance = "covariances" in emission
        model = hmm.GaussianHMM(covariance_type="full" if has_full_covariance else "diag", covars_prior=0, **options)
        model.means_ = np.array(emission["means"])
        model.covars_ = np.array(emission["covariances" if has_full_covariance else "variances"])
    elif dataset.family == "gaussian-mixture":
        model = hmm.GMMHMM(n_mix=len(emission["weights"][0]), covariance_type="diag", **options)
        model.weights_, model.means_, model.covars_ = (np.array(emission[name]) for name in ("weights", "means", "variances"))
    else:
        model = ScoreHMM(**options)
    model.startprob_, model.transmat_ = dataset.start, dataset.transition
    return model


def prepare_call(call, dataset):
    model, data = build_model(dataset), (dataset.X, dataset.lengths)
    return {
        "decode": (lambda: model.decode(*data), lambda result: result[0]),
        "logLikelihood": (lambda: model.score(*data), float),
        "posteriors": (lambda: model.predict_proba(*data), lambda rows: rows[:, 0].sum()),
        "train": (lambda iterations: build_model(dataset, iterations).fit(*data), lambda fitted: fitted.score(*data)),
    }[call]


def train_from_scratch(dataset, iterations):
    """Returns the best log-likelihood of ten random restarts, and their total time. Skips restarts that fail."""
    model_class = {"symbols": hmm.CategoricalHMM, "poisson": hmm.PoissonHMM, "gaussian": hmm.GaussianHMM}[dataset.family]
    max_score, start_time = -1e300, time.perf_counter()
    for seed in range(10):
        try:
            model = model_class(len(dataset.start), n_iter=iterations, random_state=seed, implementation="scaling")
            max_score = max(max_score, model.fit(dataset.X).score(dataset.X))
        except ValueError:
            try:
                # After a poor initialization, scaling underflows but the log domain does not.
                model = model_class(len(dataset.start), n_iter=iterations, random_state=seed)
                max_score = max(max_score, model.fit(dataset.X).score(dataset.X))
            except ValueError:
                pass
    return {"score": max_score, "seconds": time.perf_counter() - start_time}
