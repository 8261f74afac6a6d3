import { formatRatio } from './format.js';

export interface Bar {
  name: string;
  ratio: number;
  peerName: string;
}

const [WIDTH, LEFT, RIGHT, TOP, ROW_HEIGHT] = [760, 190, 110, 44, 20];
const TICKS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000];

/** Speed-ups as bars on a log scale, as SVG. */
export function renderBarChart(title: string, bars: Bar[]): string {
  const bottom = TOP + bars.length * ROW_HEIGHT;
  const maxRatio = Math.max(2, ...bars.map(({ ratio }) => ratio));
  const scaleX = (ratio: number): number =>
    Math.round(LEFT + ((WIDTH - LEFT - RIGHT) * Math.log(Math.max(ratio, 1))) / Math.log(maxRatio));
  const grid = TICKS.filter((tick) => tick <= maxRatio).map(
    (tick) =>
      `<path d="M${scaleX(tick)} ${TOP - 4}V${bottom}" stroke="#dde1e6"/><text x="${scaleX(tick)}" y="${bottom + 16}" text-anchor="middle" fill="#667">${tick}×</text>`,
  );
  const rows = bars.map(({ name, ratio, peerName }, index) => {
    const y = TOP + index * ROW_HEIGHT;
    return `<text x="${LEFT - 8}" y="${y + 11}" text-anchor="end">${name}</text><rect x="${LEFT}" y="${y}" width="${scaleX(ratio) - LEFT}" height="14" fill="#2563c9"/><text x="${scaleX(ratio) + 6}" y="${y + 11}">${formatRatio(ratio)} <tspan fill="#667">${peerName}</tspan></text>`;
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 28}" font-family="system-ui, sans-serif" font-size="12" fill="#1c2330">`,
    `<title>${title}</title><rect width="100%" height="100%" fill="#fff"/><text x="16" y="24" font-size="14" font-weight="600">${title}</text>`,
    ...grid,
    ...rows,
    '</svg>\n',
  ].join('\n');
}
