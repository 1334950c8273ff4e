// Draws the players, what each can see, and the distances at which things change around them.
import { TURN, fillIn, strokeIn, traceLine } from "./ink.js";
import { addLineToLegend, addToLegend, drawPlayerSymbol } from "./symbols.js";
import { distanceText } from "./words.js";
/** @import { Camera } from "./camera.js" */
/** @import { Labeller } from "./ink.js" */
/** @import { World } from "./world.js" */

/** With more players than this, only the first has rings: they would hide the map. */
const MOST_RINGED_PLAYERS = 4;
const MOST_RINGED_POLICIES = 4;
const LEAVING_DASHES = [2, 4];
const LEAST_LABELLED_RING_PIXELS = 45;
/** Keeps labels clear of the buttons and the scale. */
const EDGE_PIXELS = 45;
const DIAGONALS = [1, -1].flatMap((right) => [1, -1].map((down) => [right, down]));

/**
 * The model's test is |sideways| * zoom <= forward.
 * @param {Pen} pen @param {Camera} camera @param {Player} player @param {number | null} sight
 */
function drawCone(pen, camera, player, sight) {
  if (player.heading === null) return;
  const [x, y] = camera.toScreen([player.x, player.y]);
  const pastScreen = Math.hypot(x, y) + camera.width + camera.height;
  const facing = ((player.heading - 90) / 360) * TURN;
  const half = Math.atan(1 / player.zoom);
  pen.beginPath();
  pen.moveTo(x, y);
  pen.arc(x, y, Math.min((sight ?? Infinity) * camera.scale, pastScreen), facing - half, facing + half);
  fillIn(pen, "cone");
}

/** @param {Camera} camera @param {Ring} ring @returns {boolean} */
function isLabelled(camera, ring) {
  return ring.radius * camera.scale >= LEAST_LABELLED_RING_PIXELS;
}

/** @param {Pen} pen @param {Camera} camera @param {Player} player @param {Ring} ring */
function drawRing(pen, camera, player, ring) {
  const [x, y] = camera.toScreen([player.x, player.y]);
  /** @type {(radius: number, dashes: number[]) => void} */
  const draw = (radius, dashes) => {
    pen.beginPath();
    if (ring.square) pen.rect(x - radius, y - radius, 2 * radius, 2 * radius);
    else pen.arc(x, y, radius, 0, TURN);
    strokeIn(pen, "ring", 1, dashes);
  };
  draw(ring.radius * camera.scale, []);
  if (ring.outer !== undefined && ring.outer > ring.radius) draw(ring.outer * camera.scale, LEAVING_DASHES);
}

/**
 * The mission's own, then each band's at this player's scale.
 * @param {World} world @param {Player} player @returns {Ring[]}
 */
function ringsOf(world, player) {
  const { data } = world;
  const bands = data.policies.slice(0, MOST_RINGED_POLICIES).flatMap((policy, index) => {
    const scale = world.scaleOf(player, index);
    return policy.bands.map(({ id, within, leave }) => ({
      label: data.policies.length > 1 ? `${policy.id}: ${id}` : `band ${id}`,
      radius: (within ?? 0) * scale,
      outer: (leave ?? 0) * scale,
      square: policy.square,
      moving: false,
    }));
  });
  return [...data.ground.rings, ...bands.filter((ring) => ring.radius > 0)];
}

/** @param {Pen} pen @param {Camera} camera @param {World} world @param {Labeller} labeller */
export function drawSurroundings(pen, camera, world, labeller) {
  const { data, players } = world;
  players.forEach((player, index) => {
    if (data.has_cone) drawCone(pen, camera, player, data.sight);
    if (index > 0 && players.length > MOST_RINGED_PLAYERS) return;
    // Small rings would only crowd the player, so all but the first wait for a closer look.
    const rings = ringsOf(world, player).filter((ring, at) => at === 0 || isLabelled(camera, ring));
    for (const ring of rings) drawRing(pen, camera, player, ring);
  });
  if (players.length > 0) labelRings(camera, world, labeller);
}

/** @param {Camera} camera @param {World} world @param {Labeller} labeller */
function labelRings(camera, world, labeller) {
  const [player] = world.players;
  const [x, y] = camera.toScreen([player.x, player.y]);
  for (const ring of ringsOf(world, player).filter((each) => isLabelled(camera, each))) {
    const text = `${ring.label} · ${distanceText(world.data, ring.radius)}`;
    const along = ring.radius * camera.scale * (ring.square ? 1 : Math.SQRT1_2);
    const half = labeller.halfWidth(text);
    const side = DIAGONALS.find(([right, down]) => {
      const [left, top] = [x + right * along, y + down * (along + 3)];
      return (
        camera.shows([left + right * 2 * half, top], -EDGE_PIXELS) &&
        camera.shows([left, top], -EDGE_PIXELS) &&
        labeller.write(text, [left + right * (half + 3), top], "quiet")
      );
    });
    if (side === undefined) continue;
    labeller.pen.beginPath();
    labeller.pen.arc(x + side[0] * along, y + side[1] * along, 1.6, 0, TURN);
    fillIn(labeller.pen, "quiet");
  }
}

/** @param {Pen} pen @param {Camera} camera @param {World} world @param {Labeller} labeller */
export function drawPlayers(pen, camera, world, labeller) {
  for (const player of world.players) {
    const [x, y] = camera.toScreen([player.x, player.y]);
    drawPlayerSymbol(pen, [x, y], player.heading);
    if (world.players.length > 1) labeller.write(player.name, [x, y + 17], "text");
  }
}

/** @param {PageData} data @param {boolean} hasHeading */
export function addPlayersToLegend(data, hasHeading) {
  addToLegend("player", (pen) => drawPlayerSymbol(pen, [9, 9], hasHeading ? 0 : null));
  if (data.ground.rings.length + data.policies.length > 0) addLineToLegend("reach", "ring", 1.5);
  if (!hasHeading || !data.has_cone) return;
  addToLegend("in view", (pen) => {
    traceLine(pen, [
      [9, 16],
      [0, 3],
      [18, 3],
    ]);
    fillIn(pen, "cone");
    fillIn(pen, "cone");
  });
}
