// Draws what lies still: the grid, routes, links and locations.
import { fillIn, strokeIn, traceLine } from "./ink.js";
import { addLineToLegend } from "./symbols.js";
/** @import { Camera } from "./camera.js" */
/** @import { Labeller } from "./ink.js" */
/** @import { World } from "./world.js" */

const ROUTE_DASHES = [4, 3];
const DOOR_DASHES = [1, 5];
const ARROW_PIXELS = 8;
const MOST_LOCATION_LABELS = 150;

/** @param {Pen} pen @param {Camera} camera @param {number} step */
export function drawGrid(pen, camera, step) {
  const [west, north] = camera.toWorld([0, 0]);
  const [left, top] = camera.toScreen([Math.ceil(west / step) * step, Math.floor(north / step) * step]);
  const gap = step * camera.scale;
  pen.beginPath();
  for (let line = 0; line * gap < Math.max(camera.width, camera.height); line++) {
    const [x, y] = [left, top].map((first) => Math.round(first + line * gap) + 0.5);
    traceLine(pen, [
      [x, 0],
      [x, camera.height],
    ]);
    traceLine(pen, [
      [0, y],
      [camera.width, y],
    ]);
  }
  strokeIn(pen, "grid", 1);
}

/** A link's line has a code below 0 in place of an owner. @param {number} owner */
function isDoor(owner) {
  return owner === -2 || owner === -4;
}

/** @param {number} owner */
function isOneWay(owner) {
  return owner <= -3;
}

/** An arrowhead halfway along. @param {Pen} pen @param {Point} from @param {Point} to */
function traceArrow(pen, from, to) {
  const [x, y] = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
  const back = Math.atan2(from[1] - to[1], from[0] - to[0]);
  /** @param {number} angle @returns {Point} */
  const barb = (angle) => [x + ARROW_PIXELS * Math.cos(angle), y + ARROW_PIXELS * Math.sin(angle)];
  traceLine(pen, [barb(back - 0.5), [x, y], barb(back + 0.5)]);
}

/** @param {Pen} pen @param {Camera} camera @param {World} world @param {Set<number>} chosenOwners */
export function drawLines(pen, camera, world, chosenOwners) {
  for (const { owner, points } of world.lines) {
    pen.beginPath();
    const pixels = points.map((point) => camera.toScreen(point));
    for (let at = 1; at < pixels.length; at++) {
      // A leg that is walked both ways is drawn in one direction, so that its dashes coincide.
      const leg = pixels.slice(at - 1, at + 1).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
      traceLine(pen, leg);
    }
    if (isOneWay(owner)) traceArrow(pen, pixels[0], pixels[1]);
    if (isDoor(owner)) strokeIn(pen, "location", 2, DOOR_DASHES);
    else if (owner < 0) strokeIn(pen, "location", 2.5);
    else if (chosenOwners.has(owner)) strokeIn(pen, "mark", 1.6, ROUTE_DASHES);
    else strokeIn(pen, "route", 1, ROUTE_DASHES);
  }
}

/** @param {Pen} pen @param {Camera} camera @param {World} world @param {Labeller} labeller */
export function drawLocations(pen, camera, world, labeller) {
  const shown = world.data.ground.locations
    .map(([id, x, y]) => ({ id, pixel: camera.toScreen([x, y]) }))
    .filter(({ pixel }) => camera.shows(pixel, 0));
  for (const { pixel } of shown) {
    pen.beginPath();
    pen.roundRect(pixel[0] - 6.5, pixel[1] - 6.5, 13, 13, 3);
    fillIn(pen, "location");
  }
  if (shown.length > MOST_LOCATION_LABELS) return;
  for (const { pixel } of shown) labeller.reserve(pixel, 7);
  for (const { id, pixel } of shown) labeller.write(id, [pixel[0], pixel[1] + 15], "quiet");
}

/** @param {World} world */
export function addGroundToLegend(world) {
  if (world.lines.some((line) => line.owner >= 0)) addLineToLegend("route", "route", 1, ROUTE_DASHES);
  if (world.lines.some((line) => line.owner < 0)) addLineToLegend("link", "location", 2.5);
  if (world.lines.some((line) => isDoor(line.owner))) addLineToLegend("door", "location", 2, DOOR_DASHES);
}
