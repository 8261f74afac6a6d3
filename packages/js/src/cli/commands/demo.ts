import { fileURLToPath } from 'node:url';
import { createHmm } from '../../index.js';
import { loadModel } from '../model-file.js';
import { runDecode } from './decode.js';
import { formatTrellis } from './trellis.js';

const BENCHMARK_STEP_COUNT = 10_000_000;

export async function runDemo(examplesUrl: URL): Promise<void> {
  const getExamplePath = (name: string): string => fileURLToPath(new URL(name, examplesUrl));

  console.log('What was the weather, if a friend walked, then shopped, then cleaned?\n');
  console.log(formatTrellis(loadModel(getExamplePath('weather.json')).hmm, ['walk', 'shop', 'clean']));

  console.log("The AT-rich and GC-rich stretches of phage lambda's 48,502 bases:\n");
  await runDecode([getExamplePath('phage-lambda.fa')], {
    model: getExamplePath('gc-content.json'),
    output: 'segments',
  });

  console.log(`\nWhich of ${BENCHMARK_STEP_COUNT.toLocaleString('en-US')} rolls came from the loaded die?\n`);
  const { spec } = loadModel(getExamplePath('casino.json'));
  const indices = new Uint8Array(BENCHMARK_STEP_COUNT).map(() => Math.random() * 6);
  for (const engine of ['auto', 'pure'] as const) {
    const hmm = createHmm(spec, { engine });
    hmm.decode({ indices: indices.subarray(0, BENCHMARK_STEP_COUNT / 5) });
    const start = performance.now();
    const { logProbability } = hmm.decode({ indices });
    const milliseconds = performance.now() - start;
    const speed = `${(BENCHMARK_STEP_COUNT / milliseconds / 1000).toFixed(0).padStart(4)} million steps a second`;
    console.log(
      `${hmm.engine} ${milliseconds.toFixed(0).padStart(5)} ms ${speed}, log probability ${logProbability}`,
    );
  }
}
