export function computeLogSumExp(logValues) {
  const max = Math.max(...logValues);
  return max === -Infinity
    ? max
    : max + Math.log(logValues.reduce((sum, value) => sum + Math.exp(value - max), 0));
}

/** The textbook forward–backward algorithm, entirely in the log domain. `scores` has a row for each step. */
export function runReferenceForwardBackward({ start, transition, end }, scores) {
  const alphas = [];
  for (const row of scores) {
    const previous = alphas.at(-1);
    const predictState = (target) =>
      computeLogSumExp(previous.map((alpha, source) => alpha + transition[source][target]));
    alphas.push(row.map((score, target) => score + (previous ? predictState(target) : start[target])));
  }
  const logLikelihood = computeLogSumExp(alphas.at(-1).map((alpha, state) => alpha + end[state]));
  const posteriors = [];
  for (let step = scores.length - 1, betas = end; step >= 0; step--) {
    posteriors.unshift(...alphas[step].map((alpha, state) => Math.exp(alpha + betas[state] - logLikelihood)));
    betas = transition.map((row) =>
      computeLogSumExp(row.map((weight, target) => weight + scores[step][target] + betas[target])),
    );
  }
  const filtered = alphas.flatMap((row) => {
    const logSum = computeLogSumExp(row);
    return row.map((alpha) => Math.exp(alpha - logSum));
  });
  return { logLikelihood, posteriors, filtered };
}
