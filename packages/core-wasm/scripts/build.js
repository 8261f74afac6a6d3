// One process compiles every module, because starting the compiler takes longer than a compilation.
import { main as compile } from 'assemblyscript/asc';

const TARGETS = [
  ['assembly/index.ts', '--outFile', 'dist/viterbi.wasm'],
  ['assembly/inference.ts', '--outFile', 'dist/inference.wasm'],
  ['assembly/decoding.ts', '--outFile', 'dist/decoding.wasm'],
  ['assembly/alignment.ts', '--outFile', 'dist/alignment.wasm'],
];

for (const target of TARGETS) {
  const { error } = await compile(
    [...target, '--noAssert', '--runPasses', 'reorder-locals', '--transform', './scripts/tune.js'],
    {
      stderr: process.stderr,
    },
  );
  if (error) throw error;
}
await import('./embed.js');
