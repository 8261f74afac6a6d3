// Runs one long job in a separate process, so that the process's peak memory measures that job.

import { createHmm, forcedAlign } from 'viterbi-hmm';
import {
  createDenseModel,
  createLeftToRightModel,
  createRandom,
  drawUniformSymbols,
} from './workloads/models.js';
import { drawSpeech } from './workloads/speech.js';

export interface Probe {
  call: 'decode' | 'stream' | 'filter' | 'align';
  shape: 'uniform' | 'leftToRight';
  stateCount: number;
  stepCount: number;
}

const CHUNK_STEP_COUNT = 2 ** 16;

const { call, shape, stateCount, stepCount }: Probe = JSON.parse(process.argv[2]);
const random = createRandom(stateCount);
const hmm = createHmm(
  shape === 'uniform'
    ? createDenseModel(stateCount, shape, random)
    : createLeftToRightModel(stateCount, random),
);
const input = drawUniformSymbols(call === 'decode' ? stepCount : CHUNK_STEP_COUNT, random);
const speech = call === 'align' && drawSpeech(stepCount, Math.floor(stepCount / 3.6), 32, 0.03, random);

const initialBytes = process.memoryUsage.rss();
const start = performance.now();
let pathBytes = 0;
if (speech) pathBytes = forcedAlign(speech.scores, speech.tokens, { blank: 0 }).path.byteLength;
else if (call === 'decode') pathBytes = hmm.decode(input).path.byteLength;
else {
  const stream = call === 'stream' ? hmm.stream() : hmm.filter();
  while (stream.position < stepCount) stream.push(input);
}
const seconds = (performance.now() - start) / 1000;
const peak = process.resourceUsage().maxRSS * 1024;
console.log(JSON.stringify({ seconds, peak, working: peak - initialBytes - pathBytes }));
