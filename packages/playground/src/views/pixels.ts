// Reduces any number of steps to what a row of pixels can show.

import type { ScaleLinear } from 'd3-scale';
import type { Intervals } from '../tracks.js';

/** Maps zero-based steps to pixels. */
export type Scale = ScaleLinear<number, number>;
export type Bar = [left: number, right: number];

/** The bars of each track. An interval fills every pixel that it overlaps, so even the shortest is visible. */
export function computeBars(
  { start, end }: Intervals,
  getTrack: (interval: number) => number,
  scale: Scale,
): Map<number, Bar[]> {
  const [from, to] = scale.domain();
  const [, width] = scale.range();
  const barsByTrack = new Map<number, Bar[]>();
  for (let interval = 0; interval < start.length && start[interval] < to; interval++) {
    if (end[interval] <= from) continue;
    const left = Math.max(0, Math.floor(scale(start[interval])));
    const right = Math.min(width, Math.ceil(scale(end[interval])));
    const bars = barsByTrack.get(getTrack(interval)) ?? [];
    const last = bars.at(-1);
    if (last && last[1] >= left) last[1] = right;
    else bars.push([left, right]);
    barsByTrack.set(getTrack(interval), bars);
  }
  return barsByTrack;
}

/** The mean of the values under each pixel. */
export function computePixelMeans(values: Uint8ClampedArray, scale: Scale): number[] {
  return Array.from({ length: scale.range()[1] }, (_, pixel) => {
    const first = Math.max(0, Math.floor(scale.invert(pixel)));
    const end = Math.min(values.length, Math.ceil(scale.invert(pixel + 1)));
    let total = 0;
    for (let step = first; step < end; step++) total += values[step];
    return total / (end - first);
  });
}
