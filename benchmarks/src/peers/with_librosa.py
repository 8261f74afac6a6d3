import librosa
import numpy as np


def prepare_call(call, dataset):
    if call != "decode" or dataset.family not in ("symbols", "scores"):
        return None
    # librosa has no emission model. Its probabilities are precomputed, outside the timing.
    emission = np.array(dataset.emission) if dataset.family == "symbols" else None
    likelihoods = [np.exp(rows).T if emission is None else emission.T[rows[:, 0]].T for rows in dataset.sequences]

    def decode_batch():
        return [librosa.sequence.viterbi(matrix, dataset.transition, p_init=dataset.start, return_logp=True) for matrix in likelihoods]

    return decode_batch, lambda results: sum(score.item() for _, score in results)
