"""Writes covariance-m-step.json: one EM iteration of hmmlearn with tied and spherical covariances. Run it here."""

import json

import numpy as np
from hmmlearn import hmm

START = [0.6, 0.4]
TRANSITION = [[0.7, 0.3], [0.4, 0.6]]
WEIGHTS = [[0.3, 0.7], [0.5, 0.5]]
MEANS = np.array([[[0, 1], [3, 0]], [[1, 1], [4, -1]]], dtype=float)
MATRICES = np.array([[[1, 0.3], [0.3, 2]], [[2, -0.4], [-0.4, 1]]])
VARIANCES = np.array([[1, 0.5], [2, 1.5]])
OBSERVATIONS = np.random.default_rng(1).normal([2, 0], [2, 1.5], (40, 2)).round(2)


def read_emission(model):
    means = model.means_
    is_mixture = isinstance(model, hmm.GMMHMM)
    emission = {"type": "gaussian-mixture", "weights": model.weights_} if is_mixture else {"type": "gaussian"}
    if model.covariance_type == "tied":
        matrices = model.covars_[:, None] if is_mixture else model.covars_
        emission["covariances"] = np.broadcast_to(matrices, (*means.shape, 2))
    else:
        variances = model.covars_[..., None] if is_mixture else model._covars_.reshape(2, -1)
        emission["variances"] = np.broadcast_to(variances, means.shape)
    return {name: np.array(value).tolist() for name, value in {**emission, "means": means}.items()}


def run_iteration(covariance, is_mixture, fixed):
    params = "stc" + "w" * is_mixture + "m" * (not fixed)
    options = {"covariance_type": covariance, "n_iter": 1, "init_params": "", "params": params}
    if is_mixture:
        model = hmm.GMMHMM(2, n_mix=2, **options)
        model.weights_, model.means_ = np.array(WEIGHTS), MEANS.copy()
        model.covars_ = (MATRICES if covariance == "tied" else VARIANCES).copy()
    else:
        model = hmm.GaussianHMM(2, covars_prior=0, **options)
        model.n_features, model.means_ = 2, MEANS[0].copy()
        model.covars_ = (MATRICES if covariance == "tied" else VARIANCES)[0].copy()
    model.startprob_, model.transmat_ = np.array(START), np.array(TRANSITION)
    spec = {"start": START, "transition": TRANSITION, "emission": read_emission(model)}
    model.fit(OBSERVATIONS)
    if is_mixture:
        # GMMHMM takes second moments about the previous means. This recenters them on the new ones.
        shift = model.means_ - MEANS
        if covariance == "tied":
            model.covars_ -= np.einsum("sc,sci,scj->sij", model.weights_, shift, shift)
        else:
            model.covars_ -= (shift**2).mean(axis=-1)
    # GMMHMM counts the free weights of only one state.
    counts = {**model._get_n_fit_scalars_per_param(), "w": 2}
    parameter_count = sum(counts[name] for name in params)
    case = {"covariance": covariance, "fixed": fixed, "parameterCount": parameter_count}
    return {**case, "spec": spec, "fitted": read_emission(model)}


cases = [
    json.dumps(run_iteration(covariance, is_mixture, fixed))
    for covariance in ("tied", "spherical")
    # With fixed means, GaussianHMM omits the sums that its covariances need.
    for is_mixture, fixed in ((False, []), (True, []), (True, ["means"]))
]
with open("covariance-m-step.json", "w") as file:
    file.write(f'{{"observations": {OBSERVATIONS.tolist()},\n"cases": [\n' + ",\n".join(cases) + "\n]}\n")
