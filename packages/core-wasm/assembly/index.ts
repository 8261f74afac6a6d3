// The module's exports, which index.d.ts declares. Each area lists its own.

export { advanceAlignment, computeSoftmax, packFrames, reserveAlignmentBuffers } from './alignment';
export * from './inference';
