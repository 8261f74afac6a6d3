"""Times statsmodels on two Gaussian states with one covariate on the transitions. The argument is a JSON file, and the output is JSON."""

import json
import sys
import time

import numpy as np
from statsmodels.tsa.regime_switching.markov_regression import MarkovRegression


def measure_call(run, seconds):
    """Returns the result of `run` as the score, and the minimum time of its calls."""
    times = []
    while len(times) < 2 or sum(times) < seconds:
        start = time.perf_counter()
        score = run()
        times.append(time.perf_counter() - start)
    return {"score": float(score), "seconds": min(times)}


with open(sys.argv[1]) as file:
    request = json.load(file)
transition, emission = request["spec"]["transition"], request["spec"]["emission"]
covariate = np.array(request["covariate"])
model = MarkovRegression(
    np.array(request["values"]),
    k_regimes=2,
    switching_variance=True,
    exog_tvtp=np.column_stack([np.ones_like(covariate), covariate]),
)
# Its logits are those of state 0 against state 1.
tables = [np.log(transition["base"]), np.array(transition["coefficients"]["covariate"])]
parameters = np.concatenate(
    [table[:, 0] - table[:, 1] for table in tables] + [emission["means"], emission["variances"]]
)
calls = {
    "logLikelihood": lambda: model.loglike(parameters),
    "posteriors": lambda: model.smooth(parameters, return_raw=True).smoothed_marginal_probabilities[0].sum(),
}
json.dump({name: measure_call(run, request["seconds"]) for name, run in calls.items()}, sys.stdout)
