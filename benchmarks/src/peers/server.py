"""Times the peers. Reads one JSON request per line, and writes one JSON response per line.

A peer's `prepare_call(call, dataset)` returns None if the call is unsupported. Otherwise it returns the function to
time, and one that reduces its result to a score. The function for "train" takes a number of iterations.
"""

import json
import logging
import sys
import time
import warnings
from importlib.metadata import version
from types import SimpleNamespace

import numpy as np
import with_deeptime
import with_ghmm
import with_hmmlearn
import with_librosa

PEERS = {"hmmlearn": with_hmmlearn, "librosa": with_librosa, "deeptime": with_deeptime, "GHMM": with_ghmm}
logging.disable(logging.WARNING)
warnings.simplefilter("ignore")


def measure_min_time(run, seconds):
    """Returns the minimum time of at least three calls, repeated for at least `seconds`."""
    times = []
    while len(times) < 3 or sum(times) < seconds:
        start = time.perf_counter()
        run()
        times.append(time.perf_counter() - start)
    return min(times)


def measure_call(call, run, score, seconds):
    """For "train", the times of four iterations and of one. The score shows that all four were run."""
    functions = [lambda: run(4), lambda: run(1)] if call == "train" else [run]
    return {"score": float(score(functions[0]())), "times": [measure_min_time(function, seconds) for function in functions]}


def read_dataset(request):
    spec, lengths = request["spec"], request["lengths"]
    emission = spec["emission"]
    family = "symbols" if isinstance(emission, list) else emission["type"]
    X = np.fromfile(request["file"]).reshape(sum(lengths), -1)
    # hmmlearn rejects -inf. No best path goes through a score this low, as the check of the scores shows.
    X[np.isneginf(X)] = -1e4
    if family in ("symbols", "poisson"):
        X = X.astype(int)
    start, transition = (np.array(spec[name], dtype=float) for name in ("start", "transition"))
    sequences = np.split(X, np.cumsum(lengths)[:-1])
    return SimpleNamespace(
        start=start, transition=transition, emission=emission, family=family, X=X, lengths=lengths, sequences=sequences
    )


def handle_request(request):
    call = request["call"]
    if call == "versions":
        return {name: version(name) for name in ("hmmlearn", "librosa", "deeptime", "numpy")}
    if call == "search":
        return with_hmmlearn.train_from_scratch(read_dataset(request), request["iterations"])
    dataset = read_dataset(request)
    prepared = {name: peer.prepare_call(call, dataset) for name, peer in PEERS.items()}
    return {name: measure_call(call, *pair, request["seconds"]) for name, pair in prepared.items() if pair}


for line in sys.stdin:
    print(json.dumps(handle_request(json.loads(line))), flush=True)
