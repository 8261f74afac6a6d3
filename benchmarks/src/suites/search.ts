import { createHmm, sample, train } from 'viterbi-hmm';
import { formatNumber } from '../report/format.js';
import { measureOnce, SMOKE } from '../timing/time.js';
import { drawGroundTruthModel, EMISSION_FAMILIES, type EmissionFamily } from '../workloads/ground-truth.js';
import { createArray, createRandom } from '../workloads/models.js';
import type { Suite, SuiteContext } from './suite.js';

const MODEL_COUNT = SMOKE ? 3 : 100;
const STEP_COUNT = SMOKE ? 100 : 2000;
/** A fit counts as found if its log-likelihood is at most this far below that of the fit from the true model. */
const MARGIN = 2;

/** One entry for this library, then one for hmmlearn if it is installed. */
type FitResults = { found: boolean; seconds: number }[];

export const runSearchSuite: Suite = async (context) => {
  context.startTable(
    `Models whose best known fit was found from ${STEP_COUNT} steps, and the seconds that it took for all.`,
    ['emissions', 'models', 'we find', 'seconds', 'hmmlearn finds', 'seconds'],
  );
  const families = createArray(MODEL_COUNT, (index) => EMISSION_FAMILIES[index % EMISSION_FAMILIES.length]);
  const allResults: FitResults[] = [];
  for (const [index, family] of families.entries())
    allResults.push(await recoverModel(context, family, index));
  for (const name of [...EMISSION_FAMILIES, 'all']) {
    const familyResults = allResults.filter((_, index) => name === 'all' || families[index] === name);
    const formatCells = (side: number): string[] =>
      familyResults[0][side]
        ? [
            String(familyResults.filter((sides) => sides[side].found).length),
            formatNumber(familyResults.reduce((sum, sides) => sum + sides[side].seconds, 0)),
          ]
        : ['–', '–'];
    context.addRow(name, String(familyResults.length), ...formatCells(0), ...formatCells(1));
  }
};

async function recoverModel(
  { peers }: SuiteContext,
  emission: EmissionFamily,
  index: number,
): Promise<FitResults> {
  const spec = drawGroundTruthModel(emission, createRandom(7919 * index));
  const { dimensions, states } = createHmm(spec);
  const sequences = [
    Float64Array.from((sample(spec, STEP_COUNT, { seed: index }).observations as number[]).flat()),
  ];
  const targetLogLikelihood = train(sequences, { model: spec, smoothing: 0 }).logLikelihood - MARGIN;
  let score = 0;
  const seconds = measureOnce(() => {
    score = train(sequences, { states: states.length, emission, dimensions, smoothing: 0 }).logLikelihood;
  });
  const peerResult = await peers?.trainFromScratch({ spec, sequences }, dimensions, 100);
  return [{ score, seconds }, ...(peerResult ? [peerResult] : [])].map((side) => ({
    found: side.score >= targetLogLikelihood,
    seconds: side.seconds,
  }));
}
