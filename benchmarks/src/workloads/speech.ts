import { createArray, type Random } from './models.js';

export interface Speech {
  /** Log probabilities. The blank is class 0. */
  scores: { data: Float32Array; dims: number[] };
  tokens: number[];
}

/** Each token has a peak of one or two frames. A fraction `errorRate` of the peaks is at a random class instead. */
export function drawSpeech(
  frameCount: number,
  tokenCount: number,
  classCount: number,
  errorRate: number,
  random: Random,
): Speech {
  const drawToken = (): number => 1 + Math.floor((classCount - 1) * random());
  const tokens = createArray(tokenCount, drawToken);
  const frameClasses = new Int32Array(frameCount);
  tokens.forEach((token, index) => {
    const firstFrame = Math.floor((index * frameCount) / tokenCount);
    frameClasses.fill(
      random() < errorRate ? drawToken() : token,
      firstFrame,
      firstFrame + 1 + Math.floor(2 * random()),
    );
  });
  const data = new Float32Array(frameCount * classCount);
  const logits = new Float64Array(classCount);
  frameClasses.forEach((frameClass, frame) => {
    let total = 0;
    for (let column = 0; column < classCount; column++) {
      logits[column] = 3 * random() + (column === frameClass ? 8 : 0);
      total += Math.exp(logits[column]);
    }
    for (let column = 0; column < classCount; column++)
      data[frame * classCount + column] = logits[column] - Math.log(total);
  });
  return { scores: { data, dims: [frameCount, classCount] }, tokens };
}
