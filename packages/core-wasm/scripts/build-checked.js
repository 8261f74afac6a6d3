// Builds the module with its assertions and with bounds checks, for the kernel tests. It is never shipped.
import { writeFileSync } from 'node:fs';
import { main as compile } from 'assemblyscript/asc';

const aliases = ['checkAccess', 'copyChecked', 'fillChecked'].flatMap((name) => [
  '--use',
  `${name}=assembly/bounds-checks/${name}`,
]);
const { error } = await compile(
  // `--debug` puts function names in a trap's stack trace.
  [
    'assembly/index.ts',
    '--outFile',
    'dist/checked.wasm',
    '--debug',
    '--memoryBase',
    '1024',
    '--optimizeLevel',
    '1',
    '--transform',
    './scripts/check-accesses.js',
    ...aliases,
  ],
  { stderr: process.stderr },
);
if (error) throw error;

writeFileSync(
  'dist/checked.js',
  `import { readFileSync } from 'node:fs';
export const getModuleBytes = () => readFileSync(new URL('checked.wasm', import.meta.url));
export const getDecodingModuleBytes = getModuleBytes;
export const getAlignmentModuleBytes = getModuleBytes;
export const nameExports = (exports) => exports;
`,
);
