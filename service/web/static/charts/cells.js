// Divides a rectangle into convex cells of given areas, each near a given place.
//
// The cells are a power diagram (Aurenhammer 1987): a point belongs to the site whose squared
// distance, less its weight, is least. Each round raises the weights of cells that are too small,
// and moves every site towards its cell's centre, which keeps the cells round.

const ROUNDS = 200;
const GROWTH = 0.15; // of a cell's missing area, added to its weight; more would oscillate
const PULL = 0.3; // of the way to the centre

/** `items` have a `size` and a `place` in the unit square. Gives each one's `corners` and shape. */
export function divide(items, width, height) {
  const frame = [
    [0, 0],
    [width, 0],
    [width, height],
    [0, height],
  ];
  const total = items.reduce((sum, { size }) => sum + size, 0);
  const sites = items.map(({ size, place: [x, y] }, index) => ({
    // The small turn parts items that share a place.
    x: width * (0.15 + 0.7 * x + 0.03 * Math.cos(index)),
    y: height * (0.15 + 0.7 * y + 0.03 * Math.sin(index)),
    wanted: (width * height * size) / total,
    weight: 0,
  }));
  const cells = () => sites.map((site) => measure(cellOf(site, sites, frame)));
  for (let round = 0; round < ROUNDS; round++) {
    cells().forEach((cell, index) => adjust(sites[index], cell, sites));
  }
  return cells();
}

function adjust(site, { area, centre }, sites) {
  if (area > 0) {
    site.x += PULL * (centre[0] - site.x);
    site.y += PULL * (centre[1] - site.y);
  } else {
    // Crowded out: it takes the weight at which it owns its own position again.
    site.weight = Math.max(...sites.map((other) => -power(other, site.x, site.y)));
  }
  site.weight += GROWTH * (site.wanted - area);
}

const power = (site, x, y) => (x - site.x) ** 2 + (y - site.y) ** 2 - site.weight;

const cellOf = (site, sites, frame) =>
  sites.reduce((corners, other) => clip(corners, site, other), frame);

/** The part of a convex polygon that `site` holds against `other`. */
function clip(corners, site, other) {
  // The difference of two powers is linear in the point.
  const perX = 2 * (site.x - other.x);
  const perY = 2 * (site.y - other.y);
  const atOrigin = power(other, 0, 0) - power(site, 0, 0);
  const side = (corner) => atOrigin + perX * corner[0] + perY * corner[1];
  if (corners.every((corner) => side(corner) >= 0)) return corners;
  const sides = corners.map(side);
  return corners.flatMap((corner, index) => {
    const next = (index + 1) % corners.length;
    const [here, there] = [sides[index], sides[next]];
    const kept = here >= 0 ? [corner] : [];
    const crosses = here >= 0 ? there < 0 : there >= 0;
    return crosses ? [...kept, between(corner, corners[next], here / (here - there))] : kept;
  });
}

export const between = ([x, y], [toX, toY], share) => [
  x + share * (toX - x),
  y + share * (toY - y),
];

/** Area and centroid, by the shoelace formula. */
function measure(corners) {
  let [area, sumX, sumY] = [0, 0, 0];
  corners.forEach(([x, y], index) => {
    const [nextX, nextY] = corners[(index + 1) % corners.length];
    const slice = (x * nextY - nextX * y) / 2;
    area += slice;
    sumX += ((x + nextX) * slice) / 3;
    sumY += ((y + nextY) * slice) / 3;
  });
  return { corners, area, centre: [sumX / area, sumY / area] };
}

/** The width and height of the largest box of this aspect around the cell's centre. */
export function innerBox({ corners, centre: [x, y] }, aspect) {
  const heights = corners.map(([fromX, fromY], index) => {
    const [toX, toY] = corners[(index + 1) % corners.length];
    const [alongX, alongY] = [toX - fromX, toY - fromY];
    const reach = Math.abs(alongX * (y - fromY) - alongY * (x - fromX));
    return (2 * reach) / (aspect * Math.abs(alongY) + Math.abs(alongX)) || Infinity;
  });
  const height = Math.min(...heights);
  return [height * aspect, height];
}
