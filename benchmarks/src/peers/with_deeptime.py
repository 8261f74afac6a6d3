import numpy as np
from deeptime.markov import hmm
from deeptime.markov.hmm._hmm_bindings import util


def prepare_call(call, dataset):
    start, transition, emission = dataset.start, dataset.transition, dataset.emission
    if dataset.family == "symbols":
        output = hmm.DiscreteOutputModel(np.array(emission))
    elif dataset.family == "gaussian" and dataset.X.shape[1] == 1:
        means, variances = (np.ravel(emission[name]) for name in ("means", "variances"))
        output = hmm.GaussianOutputModel(len(start), means, np.sqrt(variances), ignore_outliers=False)
    elif dataset.family != "scores" or call != "decode":
        return None
    if dataset.family == "scores":
        # As for librosa, the probabilities are precomputed.
        sequences, compute_emissions = [np.exp(rows) for rows in dataset.sequences], np.asarray
    else:
        sequences = [np.ascontiguousarray(rows[:, 0]) for rows in dataset.sequences]
        compute_emissions = output.to_state_probability_trajectory

    def score_path(path, sequence):
        emissions = compute_emissions(sequence)[np.arange(len(path)), path]
        return np.log(start[path[0]]) + np.log(transition[path[:-1], path[1:]]).sum() + np.log(emissions).sum()

    def compute_posteriors(sequence):
        emissions = compute_emissions(sequence)
        alpha, beta, gamma = (np.empty_like(emissions) for _ in range(3))
        util.forward(transition, emissions, start, alpha)
        util.backward(transition, emissions, beta)
        util.state_probabilities(alpha, beta, gamma)
        return gamma

    if call == "decode":
        return (
            lambda: [hmm.viterbi(transition, compute_emissions(sequence), start) for sequence in sequences],
            lambda paths: sum(map(score_path, paths, sequences)),
        )
    if call == "posteriors":
        return lambda: [compute_posteriors(sequence) for sequence in sequences], lambda results: sum(rows[:, 0].sum() for rows in results)
    model = hmm.HiddenMarkovModel(transition, output, initial_distribution=start)
    if call == "logLikelihood":
        return lambda: model.compute_observation_likelihood(sequences), float

    def fit_model(iterations):
        estimator = hmm.MaximumLikelihoodHMM(model, lagtime=1, reversible=False, accuracy=-np.inf, maxit=iterations)
        return estimator.fit(sequences).fetch_model()

    return fit_model, lambda fitted: fitted.compute_observation_likelihood(sequences)
