"""GHMM is a C library, so ghmm.c runs each whole batch. It is compiled if VITERBI_GHMM is set."""

import ctypes
import os
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np


@cache
def load_library():
    with tempfile.TemporaryDirectory() as directory:
        source, output_path = Path(__file__).with_name("ghmm.c"), Path(directory, "ghmm.so")
        subprocess.run(["cc", "-O3", "-shared", "-fPIC", source, "-o", output_path, "-lghmm"], check=True)
        # Debian's libghmm calls ATLAS without linking to it.
        ctypes.CDLL("liblapack_atlas.so.3", ctypes.RTLD_GLOBAL)
        library = ctypes.CDLL(output_path)
    library.create_model.restype = library.create_batch.restype = library.fit_model.restype = ctypes.c_void_p
    library.decode_batch.restype = library.compute_log_likelihood.restype = library.compute_posteriors.restype = ctypes.c_double
    return library


def prepare_call(call, dataset):
    if dataset.family != "symbols" or not os.environ.get("VITERBI_GHMM"):
        return None
    ghmm, emission = load_library(), np.array(dataset.emission, dtype=float)
    symbols, lengths = dataset.X.astype(np.int32), np.array(dataset.lengths, dtype=np.int32)
    model = ctypes.c_void_p(ghmm.create_model(*emission.shape, dataset.start.ctypes, dataset.transition.ctypes, emission.ctypes))
    batch = ctypes.c_void_p(ghmm.create_batch(len(lengths), lengths.ctypes, symbols.ctypes))
    if call == "posteriors":
        return lambda: ghmm.compute_posteriors(model, batch, 0), lambda _: ghmm.compute_posteriors(model, batch, 1)
    if call != "train":
        function = ghmm.decode_batch if call == "decode" else ghmm.compute_log_likelihood
        return lambda: function(model, batch), float
    return (
        lambda iterations: ghmm.fit_model(model, batch, iterations),
        lambda fitted: ghmm.compute_log_likelihood(ctypes.c_void_p(fitted), batch),
    )
