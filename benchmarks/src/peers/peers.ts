import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { SMOKE, selectFaster, type Timing } from '../timing/time.js';
import type { Dataset } from '../workloads/catalog.js';
import { REPOSITORY } from '../workloads/real-data.js';

type PeerCall = 'decode' | 'logLikelihood' | 'posteriors' | 'train';
type PeerName = 'hmmlearn' | 'librosa' | 'deeptime' | 'GHMM';
type PeerTimes = Partial<Record<PeerName, { seconds: number }>>;

/** Undefined if no peer ran. */
export function findFastestPeer(times: PeerTimes): { name: string; seconds: number } | undefined {
  return Object.entries(times)
    .map(([name, { seconds }]) => ({ name, seconds }))
    .sort((a, b) => a.seconds - b.seconds)[0];
}

/** Training is timed with four iterations and with one, so the difference is three iterations without setup. */
function getSecondsPerCall([seconds, oneIterationSeconds]: number[]): number {
  return oneIterationSeconds === undefined ? seconds : (seconds - oneIterationSeconds) / 3;
}

export function getTimingPerCall(timings: Timing[]): Timing {
  return { seconds: getSecondsPerCall(timings.map(({ seconds }) => seconds)), margin: timings[0].margin };
}

/** A Python process that runs the peers, on one thread, while this one waits. */
export class PeerClient {
  private readonly python;
  private readonly responses;

  constructor(
    executable: string,
    private readonly temporaryDirectory: string,
  ) {
    // These two would make NumPy's BLAS use slower kernels than the processor has.
    const { OPENBLAS_CORETYPE, OPENBLAS_L2_SIZE, ...inherited } = process.env;
    const env = { ...inherited, OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1', NUMBA_NUM_THREADS: '1' };
    this.python = spawn(executable, ['-B', join(REPOSITORY, 'benchmarks/src/peers/server.py')], {
      env,
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    this.responses = createInterface(this.python.stdout)[Symbol.asyncIterator]();
  }

  getVersions(): Promise<Record<string, string>> {
    return this.sendRequest({ call: 'versions' });
  }

  /**
   * Measures the library and each peer alternately, twice, and keeps each one's minimum. `measureLibrary` returns the
   * time of a call or, for training, the times of four iterations and of one. Throws unless each peer matches `score`.
   */
  async compareTimings(
    call: PeerCall,
    dataset: Dataset,
    dimensions: number,
    score: number,
    measureLibrary: () => Timing[],
  ): Promise<{ library: Timing; peers: PeerTimes }> {
    const request = { call, ...this.serializeDataset(dataset, dimensions), seconds: SMOKE ? 0 : 0.25 };
    const sendRequest = (): Promise<Record<string, { score: number; times: number[] }>> =>
      this.sendRequest(request);
    const [libraryFirst, first, librarySecond, second] = [
      measureLibrary(),
      await sendRequest(),
      measureLibrary(),
      await sendRequest(),
    ];
    const peers = Object.entries(first).map(([name, peer]) => {
      checkAgreement(name, peer.score, score);
      return [
        name,
        {
          seconds: getSecondsPerCall(
            peer.times.map((seconds, index) => Math.min(seconds, second[name].times[index])),
          ),
        },
      ];
    });
    return {
      library: getTimingPerCall(
        libraryFirst.map((timing, index) => selectFaster(timing, librarySecond[index])),
      ),
      peers: Object.fromEntries(peers),
    };
  }

  /** Returns the best log-likelihood of ten random restarts of hmmlearn, and their total time. */
  trainFromScratch(
    dataset: Dataset,
    dimensions: number,
    iterations: number,
  ): Promise<{ score: number; seconds: number }> {
    return this.sendRequest({ call: 'search', ...this.serializeDataset(dataset, dimensions), iterations });
  }

  private serializeDataset({ spec, sequences }: Dataset, dimensions: number): object {
    const file = join(this.temporaryDirectory, 'observations');
    writeFileSync(
      file,
      Buffer.concat(sequences.map((values) => new Uint8Array(new Float64Array(values).buffer))),
    );
    return { spec, file, lengths: sequences.map(({ length }) => length / dimensions) };
  }

  closePeer(): void {
    this.python.stdin.end();
  }

  private async sendRequest<Response>(request: object): Promise<Response> {
    this.python.stdin.write(`${JSON.stringify(request)}\n`);
    const { value, done } = await this.responses.next();
    if (done) throw new Error('The Python process (VITERBI_PYTHON) exited without a response');
    return JSON.parse(value);
  }
}

export function checkAgreement(
  name: string,
  peerScore: number,
  libraryScore: number,
  tolerance = 1e-8,
): void {
  if (!(Math.abs(peerScore / libraryScore - 1) < tolerance))
    throw new Error(`${name} scores ${peerScore} where viterbi-hmm scores ${libraryScore}`);
}
