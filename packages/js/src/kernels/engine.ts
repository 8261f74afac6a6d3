import { type OptionTypes, validateEnum } from '../core/options.js';
import type { FlatModel, Kernel } from './interfaces.js';
import { getModuleBytes } from './wasm/backend.js';
import type { Workspace } from './workspace.js';

export interface EngineOptions {
  /** `'auto'`, the default, is WebAssembly where it can run. `'wasm'` throws where it cannot. */
  engine?: 'auto' | 'wasm' | 'pure';
  /** `viterbi-hmm/viterbi.wasm` as a `WebAssembly.Module`, for runtimes that cannot compile bytes. */
  wasmModule?: object;
}

/** `wasmModule` is the caller's, or else a function that returns the bytes of an inlined module. */
export type ResolvedEngineOptions = EngineOptions & { wasmModule: object };

/** Selects the complete inlined module unless the caller gave one. */
export function resolveEngineOptions({ engine, wasmModule }: EngineOptions): ResolvedEngineOptions {
  return { engine, wasmModule: wasmModule ?? getModuleBytes };
}

export const ENGINE_OPTIONS: OptionTypes<EngineOptions> = { engine: 'string', wasmModule: 'object' };

/** @internal The two implementations of one kernel interface. */
export interface KernelClasses<Model, Implementation> {
  Scalar: new (model: Model, workspace: Workspace) => Implementation;
  /** The constructor throws if WebAssembly cannot run. */
  Wasm: new (
    model: Model,
    workspace: Workspace,
    wasmModule: object,
  ) => Implementation;
}

/** A job with fewer steps × edges than this takes less time than the calls into WebAssembly. */
const MIN_WASM_WORK = 48;
/** The time to load a model into WebAssembly, in scalar steps × edges: a constant, plus a cost per edge. */
const LOAD_COST = 4000;
const LOAD_COST_PER_EDGE = 16;

/** @internal Selects the kernel for each job of one model in one workspace. Both give the same bits, so only time differs. */
export class Engine<Model extends FlatModel, Implementation extends Kernel> {
  private readonly requestedEngine: NonNullable<EngineOptions['engine']>;
  private readonly wasmModule: object;
  private scalarKernel: Implementation | undefined;
  private wasmKernel: Implementation | undefined;
  private failureMessage: string | undefined;
  /** The steps × edges that remain until the cost of loading the model into WebAssembly is amortized. */
  private workBeforeLoading: number;

  constructor(
    private readonly model: Model,
    { engine = 'auto', wasmModule }: ResolvedEngineOptions,
    private readonly workspace: Workspace,
    private readonly classes: KernelClasses<Model, Implementation>,
  ) {
    validateEnum('engine', engine, ['auto', 'wasm', 'pure']);
    this.requestedEngine = engine;
    this.wasmModule = wasmModule;
    this.workBeforeLoading = LOAD_COST + LOAD_COST_PER_EDGE * model.transitions.weights.length;
    if (engine === 'wasm') this.wasmKernel = new classes.Wasm(model, workspace, wasmModule);
  }

  get name(): 'wasm' | 'pure' {
    return this.getWasmKernel() ? 'wasm' : 'pure';
  }

  get fallbackReason(): string | undefined {
    this.getWasmKernel();
    return this.failureMessage;
  }

  /** Returns the faster kernel for a job of `stepCount` steps, ready to run. */
  prepareKernel(stepCount: number): Implementation {
    const work = stepCount * this.model.transitions.weights.length;
    if (this.workBeforeLoading > 0) this.workBeforeLoading -= work;
    const prefersWasm =
      this.requestedEngine === 'wasm' || (work >= MIN_WASM_WORK && this.workBeforeLoading <= 0);
    const wasmKernel = prefersWasm && this.getWasmKernel();
    if (wasmKernel) {
      try {
        return wasmKernel.prepareJob(stepCount);
      } catch (error) {
        this.disableWasm(error);
      }
    }
    this.scalarKernel ??= new this.classes.Scalar(this.model, this.workspace);
    return this.scalarKernel.prepareJob(stepCount);
  }

  /** Returns `undefined` if WebAssembly was not requested or cannot run. */
  getWasmKernel(): Implementation | undefined {
    if (!this.wasmKernel && this.requestedEngine === 'auto' && this.failureMessage === undefined) {
      try {
        this.wasmKernel = new this.classes.Wasm(this.model, this.workspace, this.wasmModule);
      } catch (error) {
        this.disableWasm(error);
      }
    }
    return this.wasmKernel;
  }

  private disableWasm(error: unknown): void {
    if (this.requestedEngine === 'wasm') throw error;
    this.wasmKernel = undefined;
    this.failureMessage = (error as Error).message;
  }
}
