import type { Core } from '@viterbi-hmm/core-wasm';
import { LimitError } from '../../core/errors.js';
import type { FlatModel, Kernel } from '../interfaces.js';
import type { ScoreLayout, ScoreWindow } from '../window.js';
import type { Workspace } from '../workspace.js';
import { getWasmInstance, type WasmInstance } from './instance.js';
import { getWindowByteCount, WasmWindow } from './window.js';

/** Exceeds the widest tile, because a kernel reads `vector` in whole tiles. */
const PADDING_LANES = 16;

/** A model in a workspace's WebAssembly memory. It is loaded again whenever the instance has evicted its models. */
export abstract class WasmModelHandle<Model extends FlatModel> implements Kernel {
  window!: ScoreWindow;
  transitionWindow: ScoreWindow | undefined;
  /** One number for each state: the input of a kernel, which its output overwrites. */
  vector!: Float64Array;
  /** The core selects its kernel at the first load, unless a test or benchmark has set this. */
  strategy: number | undefined;
  protected readonly core: Core;
  protected readonly instance: WasmInstance;
  private generation = -1;
  private createWindow!: () => ScoreWindow;
  protected createTransitionWindow: (() => ScoreWindow) | undefined;
  private vectorAddress = 0;
  /** The value of `instance.doubles` when the views were created. */
  private viewedMemory: Float64Array | undefined;

  /** Throws if WebAssembly cannot run. */
  constructor(
    protected readonly model: Model,
    workspace: Workspace,
    module: object,
  ) {
    this.instance = getWasmInstance(workspace, module);
    this.core = this.instance.core;
  }

  prepareJob(): this {
    const { instance } = this;
    if (this.generation !== instance.generation) {
      try {
        instance.loadModel(() => this.createKernel(this.uploadModel()));
      } catch (cause) {
        throw new LimitError('the model does not fit in WebAssembly memory', {}, { cause });
      }
      this.generation = instance.generation;
      this.viewedMemory = undefined;
    }
    if (this.viewedMemory !== instance.doubles) this.renewViews();
    return this;
  }

  /** Called after each upload, with the model's byte address. */
  protected abstract createKernel(modelAddress: number): void;

  /** Called after each upload, and whenever the memory has grown. */
  protected abstract createViews(buffer: ArrayBuffer): void;

  private uploadModel(): number {
    const { instance, core } = this;
    const { stateCount, transitions, layout, transitionLayout } = this.model;
    const { table, width } = layout;
    const windowAddress = core.reserveWindow(getWindowByteCount(layout)) >>> 0;
    const weightsAddress = transitionLayout
      ? core.reserveBytes(getWindowByteCount(transitionLayout)) >>> 0
      : instance.uploadArray(transitions.weights);
    this.vectorAddress = instance.uploadArray(new Float64Array(stateCount + PADDING_LANES).fill(-Infinity));
    this.createWindow = this.uploadBuffers(layout, windowAddress);
    this.createTransitionWindow = transitionLayout && this.uploadBuffers(transitionLayout, weightsAddress);
    return core.createModel(
      stateCount,
      instance.uploadArray(transitions.rowOffsets),
      instance.uploadArray(transitions.columnIndices),
      weightsAddress,
      width,
      instance.uploadArray(layout.columns),
      table ? instance.uploadArray(table) : windowAddress,
      table ? table.length / width : 0,
      this.vectorAddress,
    );
  }

  /** Returns a function that creates the views of the window at `address`. */
  private uploadBuffers(layout: ScoreLayout, address: number): () => ScoreWindow {
    const bufferAddresses = (layout.buffers ?? []).map((buffer) => this.instance.uploadArray(buffer));
    return () => new WasmWindow(this.core, layout, address, bufferAddresses);
  }

  private renewViews(): void {
    const { buffer } = this.instance.doubles;
    this.viewedMemory = this.instance.doubles;
    this.window = this.createWindow();
    this.transitionWindow = this.createTransitionWindow?.();
    this.vector = new Float64Array(buffer, this.vectorAddress, this.model.stateCount);
    this.createViews(buffer);
  }
}
