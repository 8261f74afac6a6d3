import { sample } from 'viterbi-hmm/pure';

const RIVER = {
  start: [1, 0, 0],
  transition: [
    [0.97, 0.03, 0],
    [0.03, 0.93, 0.04],
    [0, 0.12, 0.88],
  ],
  emission: { type: 'gaussian', means: [12, 25, 52], variances: [6, 20, 90] },
} as const;

/** A synthetic year of daily river flow, with ten missing values. */
export function createExampleFile(): File {
  const rows = sample(RIVER, 365, { seed: 4 }).observations.map((flow, day) => {
    const date = new Date(Date.UTC(2023, 0, 1 + day)).toISOString().slice(0, 10);
    return `${date},${day >= 200 && day < 210 ? '' : Number(flow).toFixed(1)}\n`;
  });
  return new File(['date,flow\n', ...rows], 'example-river.csv');
}
