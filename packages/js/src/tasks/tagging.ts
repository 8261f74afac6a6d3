import {
  createTypeError,
  formatRequirement,
  formatValue,
  ModelError,
  ObservationError,
} from '../core/errors.js';
import { Labels } from '../core/labels.js';
import { validateEnum, validateOptions } from '../core/options.js';
import type { HmmSpec, Label, Table, Vector } from '../core/spec.js';
import { checkDenseSize, findEdge } from '../math/csr-matrix.js';
import { compileMarkovModel } from '../model/compile.js';

/** The trained log scores of a conditional random field, in the order of the tags. Each defaults to zeros. */
export interface CrfScores {
  /** Shape [tagCount]. */
  start?: Vector;
  /** Shape [tagCount, tagCount], indexed [from][to]. */
  transition?: Table;
  /** Shape [tagCount]. */
  end?: Vector;
}

export interface TaggingOptions extends CrfScores {
  /** By default, the scheme of each entity type is inferred from its tags. */
  scheme?: Scheme;
}

/** The steps from `start` up to, but not including, `end`. */
export interface Entity {
  type: string;
  start: number;
  end: number;
}

/** Outside, beginning, inside, end, or single token. */
type Role = 'O' | 'B' | 'I' | 'E' | 'S';

interface Tag {
  role: Role;
  /** The entity type. Undefined for the role O. */
  type: string | undefined;
}

/** The roles that each scheme uses. */
const SCHEME_ROLES = { IOB1: 'OIB', IOB2: 'OIB', IOE1: 'OIE', IOE2: 'OIE', IOBES: 'OIBES' };
type Scheme = keyof typeof SCHEME_ROLES;

/** The prefixes of BILOU and BMES that differ from those of IOBES. */
const ROLE_ALIASES: Record<string, Role> = { L: 'E', U: 'S', M: 'I' };

/**
 * Creates a model of log scores that forbids ill-formed tag sequences. Decode a tagger's logits with it.
 * @param tags In the order of the logits' columns. Special tokens such as `[PAD]` are never decoded.
 * @param options The tagging `scheme`, and the scores of a conditional random field.
 * @throws {ModelError} If a tag is malformed or not part of `scheme`, or if the scheme is ambiguous.
 * @example
 * const hmm = createHmm(taggingModel(['O', 'B-PER', 'I-PER']));
 * entitySpans(hmm.decode(logits).labels());
 */
export function taggingModel<const Name extends string>(
  tags: readonly Name[],
  options: TaggingOptions = {},
): HmmSpec & { states: Name[] } {
  validateOptions(
    'taggingModel',
    options,
    { scheme: 'string', start: 'object', transition: 'object', end: 'object' },
    { start_transitions: 'start', end_transitions: 'end' },
  );
  validateEnum('scheme', options.scheme, Object.keys(SCHEME_ROLES));
  if (!Array.isArray(tags))
    throw createTypeError(formatRequirement('an array, such as Object.values(id2label)', tags), {
      option: 'tags',
    });
  const states = [...new Labels('state', tags).list] as Name[];
  checkDenseSize(states.length);
  const constraints = createConstraints(states, options.scheme);

  const zeros = states.map(() => 0);
  const emission = { type: 'scores', scale: 'log' } as const;
  const { start, end, transitions } = compileMarkovModel({
    states,
    scale: 'log',
    start: options.start ?? zeros,
    transition: options.transition ?? states.map(() => zeros),
    end: options.end ?? zeros,
    emission,
  });
  const maskScore = (isAllowed: boolean, score: number | undefined): number | null =>
    isAllowed && score !== undefined && score > -Infinity ? score : null;
  return {
    states,
    scale: 'log',
    start: states.map((_, state) => maskScore(constraints.canStart[state], start[state])),
    transition: states.map((_, from) =>
      states.map((_, to) =>
        maskScore(
          constraints.allowsTransition(from, to),
          transitions.weights[findEdge(transitions, from, to)],
        ),
      ),
    ),
    end: states.map((_, state) => maskScore(constraints.canEnd[state], end?.[state])),
    emission,
  };
}

interface Constraints {
  /** For each tag: whether it can be the first, or the last, of a run of tags of its entity type. */
  canStart: boolean[];
  canEnd: boolean[];
  allowsTransition(from: number, to: number): boolean;
}

function createConstraints(labels: Label[], scheme: Scheme | undefined): Constraints {
  const createError = (index: number, reason: string): Error =>
    new ModelError(`the tag is ${formatValue(labels[index])}, ${reason}`, ['tags', index]);
  const tags = labels.map((label, index) =>
    isSpecialToken(label) ? undefined : parseTag(label, (reason) => createError(index, reason)),
  );
  const tagKeys = new Set(tags.map((tag) => `${tag?.role} ${tag?.type}`));
  const hasRole = ({ type }: Tag, role: Role): boolean => tagKeys.has(`${role} ${type}`);
  for (const [index, tag] of tags.entries()) {
    if (tag && scheme && !SCHEME_ROLES[scheme].includes(tag.role))
      throw createError(index, `which is not a tag of the scheme ${scheme}`);
    if (tag?.role === 'E' && !scheme && !hasRole(tag, 'B'))
      throw createError(index, `but its type has no B tag. Set options.scheme to "IOE1" or "IOE2".`);
  }

  const canStart = tags.map((tag) => {
    if (!tag) return false;
    if (scheme === 'IOB1') return tag.role !== 'B';
    return !continuesEntity(tag) || !hasRole(tag, 'B');
  });
  const canEnd = tags.map((tag) => {
    if (!tag) return false;
    if (scheme === 'IOE1') return tag.role !== 'E';
    // A type that has no S tag writes a one-token entity as B alone.
    if (tag.role === 'B' && !scheme && !hasRole(tag, 'S')) return true;
    return !leavesEntityOpen(tag) || !hasRole(tag, 'E');
  });
  // In IOB1 and IOE1, B and E separate adjacent entities of one type, so any two tags of a type may be adjacent.
  const separatesOnly = scheme === 'IOB1' || scheme === 'IOE1';
  return {
    canStart,
    canEnd,
    allowsTransition(from, to) {
      if (canEnd[from] && canStart[to]) return true;
      const [previous, next] = [tags[from], tags[to]];
      if (!previous || !next || previous.type !== next.type) return false;
      return separatesOnly || (leavesEntityOpen(previous) && continuesEntity(next));
    },
  };
}

/**
 * Extracts the entities from a tag sequence of any scheme. `B-PER B-PER` is two entities. An `I` or `E` that does
 * not continue an entity starts one. Special tokens such as `[CLS]` count as `O`.
 * @param tags One tag for each token.
 * @returns The entities in order, with `start` and `end` as indices into `tags`.
 * @throws {ObservationError} If a tag is malformed.
 * @example
 * entitySpans(['B-PER', 'I-PER', 'O']); // [{ type: 'PER', start: 0, end: 2 }]
 */
export function entitySpans(tags: readonly Label[]): Entity[] {
  if (!Array.isArray(tags))
    throw createTypeError(formatRequirement('an array, such as the result of labels()', tags), {
      option: 'tags',
    });
  const entities: Entity[] = [];
  const parsedTags = new Map<Label, Tag>();
  let openEntity: Entity | undefined;
  for (const [position, label] of tags.entries()) {
    let tag = parsedTags.get(label);
    if (!tag) {
      tag = parseTag(
        isSpecialToken(label) ? 'O' : label,
        (reason) => new ObservationError(`the tag is ${formatValue(label)}, ${reason}`, position),
      );
      parsedTags.set(label, tag);
    }
    const { type } = tag;
    if (openEntity && openEntity.type === type && continuesEntity(tag)) openEntity.end++;
    else if (type !== undefined) entities.push({ type, start: position, end: position + 1 });
    openEntity = leavesEntityOpen(tag) ? entities.at(-1) : undefined;
  }
  return entities;
}

function leavesEntityOpen({ role }: Tag): boolean {
  return role === 'B' || role === 'I';
}

function continuesEntity({ role }: Tag): boolean {
  return role === 'I' || role === 'E';
}

/** Matches `[CLS]`, `<pad>` and similar labels, which have a column of logits but are not tags. */
function isSpecialToken(label: Label): boolean {
  return typeof label === 'string' && /^[<[].+[>\]]$/.test(label.trim());
}

function parseTag(label: Label, createError: (reason: string) => Error): Tag {
  const [, prefix, type = ''] =
    /^(O(?=$)|[BIESLUM])(?:[-_](.+))?$/is.exec(typeof label === 'string' ? label.trim() : '') ?? [];
  if (!prefix)
    throw createError('but must be "O", or one of B, I, M, E, L, S and U followed by "-" and a type');
  const role = ROLE_ALIASES[prefix.toUpperCase()] ?? (prefix.toUpperCase() as Role);
  return { role, type: role === 'O' ? undefined : type };
}
