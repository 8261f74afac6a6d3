// The commands and their options. Each command's code is loaded only when it runs.

import { Command, Option } from 'commander';
import { PARAMETER_FIELDS } from '../model/durations/read-durations.js';
import { COVARIANCE_TYPES } from '../model/emissions/gaussian-fit.js';
import { listTrainableFamilies } from '../model/emissions/registry.js';
import {
  addInputOptions,
  addReadOptions,
  appendNames,
  createIntegerParser,
  createModelOption,
  createOutOption,
  parseCountOrRange,
  parseFamilies,
} from './options.js';
import { OUTPUT_FORMATS } from './output/writers.js';

export function createProgram(version: string, examplesUrl: URL): Command {
  const program = new Command('viterbi-hmm')
    .description('Exact Viterbi decoding for hidden Markov models.')
    .version(version)
    .showHelpAfterError('(add --help for the options)')
    .addHelpText(
      'after',
      formatExamples(
        'demo',
        'decode --model gc-content.json genome.fa --output bed',
        'train counts.csv --column count --states 3 --out model.json',
      ),
    );

  const decode = program
    .command('decode')
    .description('find the most likely state at each step')
    .addOption(createModelOption())
    .addOption(
      new Option(
        '-o, --output <format>',
        'what to write (default: states, or what the name of --out implies)',
      ).choices(OUTPUT_FORMATS),
    )
    .addOption(createOutOption())
    .option('--confidence', "add each state's posterior probability; holds a whole sequence in memory")
    .option(
      '--posterior',
      "give each step's most probable state, not the most likely path; holds a whole sequence",
    )
    .addOption(
      new Option('--probabilities', "with --posterior: add every state's posterior probability").conflicts(
        'confidence',
      ),
    )
    .addOption(
      new Option(
        '--filter',
        "give each state's probability from the steps so far, never looking ahead",
      ).conflicts(['confidence', 'posterior', 'maxLag', 'threads']),
    )
    .addOption(
      new Option('--max-lag <steps>', 'force a decision when more steps than this are pending')
        .argParser(createIntegerParser(0))
        .conflicts(['confidence', 'posterior', 'threads']),
    )
    .addOption(
      new Option('--threads <count>', 'spread sequences over this many threads')
        .argParser(createIntegerParser(1))
        .conflicts('posterior'),
    )
    .addOption(
      new Option('--engine <name>', 'which inner loop to run')
        .choices(['auto', 'wasm', 'pure'])
        .default('auto'),
    )
    .addHelpText(
      'after',
      formatExamples(
        'decode --model gc-content.json genome.fa.gz --output bed',
        'decode --model model.json readings.csv --column level --output csv --confidence',
        'decode --model model.json readings.csv --out states.svg',
        'decode --model tagger.json sentences.txt --lines',
        'decode --model weather.json - --max-lag 20',
      ),
    )
    .action(async (files, options) => (await import('./commands/decode.js')).runDecode(files, options));

  const score = program
    .command('score')
    .description("print each sequence's id and log-likelihood")
    .addOption(createModelOption())
    .addOption(createOutOption())
    .addHelpText('after', formatExamples('score --model gc-content.json genome.fa'))
    .action(async (files, options) => (await import('./commands/score.js')).runScore(files, options));

  const trellis = program
    .command('trellis')
    .description("print the table of each state's best probability at each step, with the best path marked")
    .addOption(createModelOption())
    .addHelpText('after', formatExamples('trellis --model weather.json days.txt'))
    .action(async (files, options) => (await import('./commands/trellis.js')).runTrellis(files, options));

  const train = program
    .command('train')
    .description('learn a model from observations')
    .addOption(
      new Option(
        '--states <count>',
        'learn a new model with this many states; for a range such as 2-6, BIC picks',
      )
        .argParser(parseCountOrRange)
        .conflicts('model'),
    )
    .option(
      '-m, --model <file>',
      'start from this model, and keep its zeros; without an emission, it is only a topology',
    )
    .option('--state-column <name>', 'estimate a model from the known states in this column')
    .option(
      '--partial-states',
      'with --state-column: an empty cell is an unknown state, which training infers',
    )
    .addOption(
      new Option(
        '--emission <families>',
        `one family, or one for each column, separated by commas: ${listTrainableFamilies().join(', ')} (default: gaussian for numbers; symbols or categorical for text)`,
      ).argParser(parseFamilies),
    )
    .addOption(
      new Option(
        '--covariance <type>',
        "for Gaussian states (default: diagonal, or the model's form)",
      ).choices(COVARIANCE_TYPES),
    )
    .addOption(
      new Option('--components <count>', 'Gaussians in each state of a mixture').argParser(
        createIntegerParser(1),
      ),
    )
    .option('--emission-covariates <names>', 'the columns that the emission means depend on', appendNames)
    .addOption(
      new Option('--transition-covariates <names>', 'the columns that the transition probabilities depend on')
        .argParser(appendNames)
        .conflicts('timeColumn'),
    )
    .addOption(
      new Option('--duration <type>', 'fit this distribution to the number of steps in a run of one state')
        .choices(Object.keys(PARAMETER_FIELDS))
        .conflicts('model'),
    )
    .addOption(
      new Option('--min-duration <steps>', 'the shortest run (default: 1)')
        .argParser(createIntegerParser(1))
        .conflicts('model'),
    )
    .addOption(
      new Option('--max-duration <steps>', 'the longest run; --duration requires it')
        .argParser(createIntegerParser(1))
        .conflicts('model'),
    )
    .addOption(
      new Option(
        '--fixed <parts>',
        "with --model: keep any of start,transition,emission,duration, or the emission's fields, such as means",
      ).argParser(appendNames),
    )
    .addOption(
      new Option('--dimensions <count>', 'numbers in a step, where the file does not show that').argParser(
        createIntegerParser(1),
      ),
    )
    .addOption(
      new Option('--start <type>', 'make the start the stationary distribution of the transitions').choices([
        'stationary',
      ]),
    )
    .option('--restarts <count>', 'random initializations to try (default: 10)', createIntegerParser(1))
    .option('--max-iterations <count>', 'default: 500', createIntegerParser(0))
    .option('--seed <number>', 'default: 0', createIntegerParser(0))
    .addOption(
      new Option('--threads <count>', 'use at most this many threads (default: one for each core)').argParser(
        createIntegerParser(1),
      ),
    )
    .option(
      '--smoothing <count>',
      'total pseudocount of each probability row (default: 0.1, or 1 with --state-column)',
      (text) => Number(text.trim() || NaN),
    )
    .addOption(
      new Option('--end', 'with --state-column: also learn where sequences stop').conflicts([
        'states',
        'model',
        'partialStates',
      ]),
    )
    .addOption(createOutOption())
    .addHelpText(
      'after',
      formatExamples(
        'train rolls.txt --emission symbols --states 2-4 --out model.json',
        'train tracks.csv --column step,angle --emission gamma,von-mises --group ID --states 2',
        'train tagged.tsv --column word --state-column tag --blank-lines split --no-quotes --end --out tagger.json',
      ),
    )
    .action(async (files, options) => (await import('./commands/train.js')).runTrain(files, options));

  const sample = program
    .command('sample')
    .description('draw states and observations from a model')
    .addOption(createModelOption())
    .option('-n, --length <steps>', 'how many steps', createIntegerParser(0), 100)
    .addOption(
      new Option(
        '--inputs <file>',
        "a table with a row for each step, of the model's covariates and times",
      ).conflicts('length'),
    )
    .option('--seed <number>', 'the same seed gives the same sample', createIntegerParser(0), 0)
    .option(
      '--total <count>',
      "for a multinomial emission: the sum of each step's counts",
      createIntegerParser(0),
      1,
    )
    .addOption(
      new Option('-o, --output <format>', 'tokens leaves out the states')
        .choices(['csv', 'tokens'])
        .default('csv'),
    )
    .addOption(createOutOption())
    .addHelpText('after', formatExamples('sample --model casino.json --length 300 --seed 7'))
    .action(async (options) => (await import('./commands/sample.js')).runSample(options));

  program
    .command('demo')
    .description('run three short examples')
    .action(async () => (await import('./commands/demo.js')).runDemo(examplesUrl));

  for (const command of [decode, score, trellis, train]) addInputOptions(command);
  addReadOptions(sample);
  return program;
}

function formatExamples(...commands: string[]): string {
  return `\nExamples:\n${commands.map((command) => `  viterbi-hmm ${command}`).join('\n')}`;
}
