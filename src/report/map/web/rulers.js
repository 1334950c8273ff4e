// The distance that an explanation goes by, taken from the page's places. It decides nothing: sim/measure.c says which
// distance each ruler is, and the tests hold the two together.
import { CHANNEL } from "./history.js";
import { RULER, TOPIC } from "./explanations.js";
/** @import { World } from "./world.js" */

/** @param {Point3} a @param {Point3} b @param {boolean} [square] @returns {number} */
function gapBetween(a, b, square = false) {
  const [east, north] = [Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1])];
  return square ? Math.max(east, north) : Math.hypot(east, north, a[2] - b[2]);
}

/** @param {Player} player @returns {Point3} */
function eyeOf(player) {
  return [player.x, player.y, player.z];
}

/**
 * @param {Player[]} players @param {Point3} point @param {number} member @param {boolean} [square]
 * @returns {Measurement}
 */
function fromNearest(players, point, member, square) {
  /** @type {Measurement} */
  let nearest = { member, distance: Infinity, scale: 1 };
  for (const player of players) {
    const distance = gapBetween(eyeOf(player), point, square);
    if (distance < nearest.distance) nearest = { player, member, distance, scale: 1 };
  }
  return nearest;
}

/**
 * Where it was before any teleport of this frame.
 * @param {World} world @param {number} row @returns {Point3}
 */
function decidedAt(world, row) {
  const jumper = [row, world.now(row, CHANNEL.rides)];
  const jump = world.teleports?.between(world.frame, world.frame).find((each) => jumper.includes(each.row));
  return jump?.from ?? (world.frame === 0 ? world.start(row) : world.point(row));
}

/** @param {World} world @param {number} row @returns {Measurement} */
function fromWaker(world, row) {
  const group = world.now(row, CHANNEL.group);
  const square = world.data.wakes_in_squares;
  const wakers = world.players.filter((player) => !player.quiet);
  /** @type {{order: number, rank: number, measurement: Measurement}} */
  let best = { order: 2, rank: Infinity, measurement: { member: row, distance: Infinity, scale: 1 } };
  for (const member of group >= 0 ? world.membersOf(group) : [row]) {
    const { ruler, limit } = world.explanation(member, TOPIC.activation);
    if (ruler !== RULER.waker) continue;
    const point = decidedAt(world, member);
    const measurement = fromNearest(wakers, point, member, square);
    const enemy = world.now(member, CHANNEL.enemy) - 1;
    let claim = { order: 0, rank: measurement.distance, measurement };
    if (measurement.distance > limit && enemy >= 0) {
      const distance = gapBetween(world.point(enemy), world.point(member), square);
      claim = { order: 1, rank: distance, measurement: { enemy, member, distance, scale: 1 } };
    } else if (measurement.distance > limit) {
      claim = { order: 2, rank: measurement.distance - limit, measurement };
    }
    if ((claim.order - best.order || claim.rank - best.rank) < 0) best = claim;
  }
  return best.measurement;
}

/** @param {World} world @param {number} row @returns {Point3[]} */
function pointsOfHolder(world, row) {
  const { entities, groups } = world;
  if (entities.hasPolicy[row]) return [entities.anchors.get(row) ?? world.point(row)];
  const group = world.now(row, CHANNEL.group);
  const anchor = groups.anchors.get(group);
  if (anchor !== undefined) return [anchor];
  return world
    .membersOf(group)
    .filter((member) => !entities.hasPolicy[member] && world.explanation(member, TOPIC.band).reason !== "NONE")
    .map((member) => world.point(member));
}

/** @param {World} world @param {number} row @param {number} number of the policy @returns {Measurement} */
function fromViewer(world, row, number) {
  const { cell, cell_origin: origin, square } = world.data.policies[number];
  /** @type {(point: Point3) => Point3} */
  const snap = (point) =>
    /** @type {Point3} */ (
      point.map((at, axis) => (cell > 0 ? origin[axis] + (Math.floor((at - origin[axis]) / cell) + 0.5) * cell : at))
    );
  const points = pointsOfHolder(world, row).map(snap);
  /** @type {Measurement} */
  let nearest = { member: row, distance: Infinity, scale: 1 };
  for (const player of world.players) {
    const scale = player.quiet ? 0 : world.scaleOf(player, number);
    for (const point of scale > 0 ? points : []) {
      const distance = gapBetween(snap(eyeOf(player)), point, square);
      if (distance / scale < nearest.distance / nearest.scale) nearest = { player, member: row, distance, scale };
    }
  }
  return nearest;
}

/**
 * Names the nearest player, if they are nearer than the one measured from and count for nothing.
 * @param {World} world @param {number} row @param {Measurement} measurement
 * @param {(player: Player) => boolean} counts @returns {Measurement}
 */
function withIgnored(world, row, measurement, counts) {
  const { player, distance } = fromNearest(world.players, decidedAt(world, row), row);
  return player && distance < measurement.distance && !counts(player)
    ? { ...measurement, ignored: player }
    : measurement;
}

/** @param {World} world @param {number} row @param {number} topic @returns {Measurement} */
export function measureFor(world, row, topic) {
  const { ruler, value } = world.explanation(row, topic);
  const policy = Math.floor(value / world.data.bands_per_policy);
  const cameras = world.players.filter((player) => player.track === world.data.replay?.camera);
  switch (ruler) {
    case RULER.waker:
      return withIgnored(world, row, fromWaker(world, row), (player) => !player.quiet);
    case RULER.viewer: {
      /** @type {(player: Player) => boolean} */
      const counts = (player) => !player.quiet && world.scaleOf(player, policy) > 0;
      return withIgnored(world, row, fromViewer(world, row, policy), counts);
    }
    case RULER.camera:
      return fromNearest(cameras, world.point(row), row);
    case RULER.zoomedCamera:
      return { ...fromNearest(cameras, world.point(row), row), scale: cameras[0]?.zoom ?? 1 };
    default:
      return fromNearest(world.players, topic === TOPIC.mode ? decidedAt(world, row) : world.point(row), row);
  }
}
