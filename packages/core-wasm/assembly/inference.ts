// The exports that models and training need. The library embeds them as one module, and alignment as another.

export * from './decoding';
export * from './emissions/statistics';
export * from './forward-backward/exports';
