// Puts a replay's entities and players where they are on a frame, and draws the players' paths.
import { PLAYER_CHANNEL, STATE } from "./history.js";
import { strokeIn, traceLine } from "./ink.js";
import { Trails } from "./trails.js";
/** @import { Camera } from "./camera.js" */
/** @import { World } from "./world.js" */

/** A player who goes this far in one frame has jumped, and leaves no path. */
const JUMP_METERS = 25;

export class Motion {
  /** @param {World} world @param {ReplayData} replay */
  constructor(world, replay) {
    this.world = world;
    this.replay = replay;
    this.places = new Trails(replay.places, world.count);
    this.paths = new Trails(replay.paths, replay.players.length);
    this.looks = new Trails(replay.looks, replay.players.length);
  }

  /** @param {number} frame */
  moveTo(frame) {
    const { world, places } = this;
    world.frame = frame;
    for (const row of places.rows) [world.xs[row], world.ys[row], world.zs[row]] = places.at(row, frame);
    world.players = this.paths.rows.flatMap((track) => {
      const [state, quiet, mount] = Object.values(PLAYER_CHANNEL).map((channel) =>
        world.now(world.count + track, channel),
      );
      const [x, y, z] = this.paths.at(track, frame);
      const [turned, scaledZoom] = this.looks.at(track, frame);
      const heading = state === STATE.playerWithHeading ? turned : null;
      const zoom = Number((scaledZoom / this.replay.zoom_scale).toFixed(2));
      const player = { name: this.replay.players[track], track, x, y, z, heading, zoom, mount, quiet: quiet === 1 };
      return state === STATE.absent ? [] : [player];
    });
  }

  /** @param {number} track @param {number} corner @returns {boolean} whether the player walked on from it */
  walksOn(track, corner) {
    const { world, paths } = this;
    const [from, to] = [paths.frames[corner], paths.frames[corner + 1]];
    const length = Math.hypot(
      paths.first[corner + 1] - paths.first[corner],
      paths.second[corner + 1] - paths.second[corner],
    );
    const jumps = to - from === 1 && length * world.data.meters_per_unit > JUMP_METERS;
    return !jumps && world.history.at(world.count + track, PLAYER_CHANNEL.state, from + 1) !== STATE.absent;
  }

  /**
   * Adds a player's path up to a frame.
   * @param {Pen} pen @param {Camera} camera @param {number} track @param {number} until
   */
  tracePath(pen, camera, track, until) {
    const { paths } = this;
    for (
      let corner = paths.starts[track];
      corner + 1 < paths.starts[track + 1] && paths.frames[corner] < until;
      corner++
    ) {
      const [x, y] = paths.frames[corner + 1] > until ? paths.at(track, until) : paths.corner(corner + 1);
      if (this.walksOn(track, corner)) traceLine(pen, [camera.toScreen(paths.corner(corner)), camera.toScreen([x, y])]);
    }
  }

  /**
   * Faint ahead of each player, and dark behind.
   * @param {Pen} pen @param {Camera} camera
   */
  drawPaths(pen, camera) {
    for (const track of this.paths.rows) {
      pen.beginPath();
      this.tracePath(pen, camera, track, Infinity);
      strokeIn(pen, "ahead", 1.6);
      pen.beginPath();
      this.tracePath(pen, camera, track, this.world.frame);
      strokeIn(pen, "behind", 1.6);
    }
  }
}
