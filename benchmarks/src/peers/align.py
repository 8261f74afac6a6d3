"""Prints the seconds and the score of torchaudio's forced_align. Arguments: a file of float32 scores, a file of int32 tokens, and the class count."""

import sys
import time
import warnings

import numpy as np
import torch
from torchaudio.functional import forced_align

warnings.simplefilter("ignore")
torch.set_num_threads(1)
scores = torch.from_numpy(np.fromfile(sys.argv[1], np.float32)).reshape(1, -1, int(sys.argv[3]))
tokens = torch.from_numpy(np.fromfile(sys.argv[2], np.int32))[None]
times = []
while len(times) < 5 or sum(times) < 1:
    start = time.perf_counter()
    _, frame_scores = forced_align(scores, tokens, blank=0)
    times.append(time.perf_counter() - start)
print(min(times), frame_scores.double().sum().item())
