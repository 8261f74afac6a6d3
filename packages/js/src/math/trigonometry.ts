// Trigonometry in basic arithmetic, for the same reason as `log` and `exp`. The absolute error is below 1e-15.

/** 2π in two parts. The first has 33 bits, so its product with an integer below 2²⁰ is exact. */
const TWO_PI_HIGH = 6.2831853069365025;
const TWO_PI_LOW = 2.430840202602477e-10;
/** 2π minus the double `2 * Math.PI`. */
const TWO_PI_ROUNDING_ERROR = 2.4492935982947064e-16;
const TABLE_LENGTH = 256;
const MAX_DIRECT_ANGLE = 1e4;

/** The cosine and sine of each multiple of 2π / `TABLE_LENGTH`, once they are needed. */
let table: Float64Array | undefined;

function createTable(): Float64Array {
  return new Float64Array(2 * TABLE_LENGTH).map((_, index) => {
    // A cosine is the sine of an angle a quarter turn later, and each sine is ± that of an angle up to a quarter turn.
    const point = ((index >> 1) + (index % 2 ? 0 : TABLE_LENGTH / 4)) % TABLE_LENGTH;
    const halfTurnPoint = point % (TABLE_LENGTH / 2);
    const angle = Math.min(halfTurnPoint, TABLE_LENGTH / 2 - halfTurnPoint) * ((2 * Math.PI) / TABLE_LENGTH);
    let series = 1;
    for (let n = 24; n > 0; n -= 2) series = 1 - (series * angle * angle) / (n * (n + 1));
    return (point === halfTurnPoint ? angle : -angle) * series;
  });
}

/** Replaces the first `count` finite `angles` with their cosines, and writes their `sines`. */
export function computeCosinesAndSines(angles: Float64Array, count: number, sines: Float64Array): void {
  table ??= createTable();
  const points = table;
  // Adding and then subtracting 1.5 × 2⁵² rounds to an integer.
  const rounder = 6755399441055744;
  // A bundler makes a module's `const` a `var`, which the loop would load and divide in each iteration.
  const pointsPerRadian = TABLE_LENGTH / (2 * Math.PI);
  const [spacingHigh, spacingLow] = [TWO_PI_HIGH / TABLE_LENGTH, TWO_PI_LOW / TABLE_LENGTH];
  const [mask, maxAngle] = [TABLE_LENGTH - 1, MAX_DIRECT_ANGLE];
  for (let index = 0; index < count; index++) {
    if (Math.abs(angles[index]) > maxAngle) angles[index] = reduceAngle(angles[index]);
    const angle = angles[index];
    const point = angle * pointsPerRadian + rounder - rounder;
    const r = angle - point * spacingHigh - point * spacingLow;
    const offset = 2 * (point & mask);
    const w = r * r;
    const cosineLessOne = w * (w * (1 / 24 - w * (1 / 720)) - 1 / 2);
    const sine = r + r * w * (w * (1 / 120) - 1 / 6);
    const pointCosine = points[offset];
    const pointSine = points[offset + 1];
    angles[index] = pointCosine + (pointCosine * cosineLessOne - pointSine * sine);
    sines[index] = pointSine + (pointSine * cosineLessOne + pointCosine * sine);
  }
}

export function computeCosineAndSine(angle: number): [cosine: number, sine: number] {
  const cosines = Float64Array.of(angle);
  const sines = new Float64Array(1);
  computeCosinesAndSines(cosines, 1, sines);
  return [cosines[0], sines[0]];
}

/** The equivalent angle from −π to π. `%` is exact, so the error is about 1e-32 × `angle`. */
export function reduceAngle(angle: number): number {
  const remainder = angle % (2 * Math.PI);
  const reduced = (remainder - ((angle - remainder) / (2 * Math.PI)) * TWO_PI_ROUNDING_ERROR) % (2 * Math.PI);
  return Math.abs(reduced) > Math.PI ? reduced - Math.sign(reduced) * 2 * Math.PI : reduced;
}

/** The angle of the unit vector (x, y), from −π to π. Each iteration adds the sine of the error, which cubes it. */
export function computeAngle(x: number, y: number): number {
  let angle = x < 0 ? Math.PI : 0;
  for (let iteration = 0; iteration < 6; iteration++) {
    const [cosine, sine] = computeCosineAndSine(angle);
    angle += y * cosine - x * sine;
  }
  return reduceAngle(angle);
}
