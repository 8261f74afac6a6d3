// The lattice kernel's part of the shared arena, which follows the float64 kernels' history.

import { MAX_WINDOW_STEPS } from '../../../contract';
import { MAX_BLOCK_STEPS, SHARED_HISTORY_BYTES, sharedHistory } from '../../memory';

/** A state takes 11 bits of an edge, which leaves 10 for the step. */
export const STATE_BITS = 11;
export const MAX_LATTICE_STATES = 1 << STATE_BITS;

/** In place of a predecessor: it depends on the state, and the step's row of the history has a u16 for each. */
export const AMBIGUOUS = -1;
/** In place of a predecessor: the float64 kernel computed the step. */
export const FALLBACK = -2;

/** i16 for each step of the block: the predecessor that all survivors share, or one of the two markers. */
export const predecessors: usize = sharedHistory + SHARED_HISTORY_BYTES;
/** u32 for each explicit edge of a window's lattice: step, target and source, from the high bits down. */
export const latticeEdges: usize = predecessors + 2 * MAX_BLOCK_STEPS + 64;
/** i32 rows: the quantized scores before each step of a window and after the last, then any quantized emissions. */
export const quantizedRows: usize = latticeEdges + MAX_WINDOW_STEPS * MAX_LATTICE_STATES;

export function loadPredecessor(step: i32): i32 {
  return load<i16>(predecessors + (step << 1));
}
