// What an entity or a player is on a frame, from the first values and changes of history.c.
import { lastAtMost, startsOfKeys, unpack } from "./packed.js";

export const CHANNEL = { state: 0, kind: 1, group: 2, rides: 3, cost: 4, enemy: 5, explanations: 6 };
export const SURVEY_CHANNEL = { waking: 5, east: 6, north: 7 };
export const PLAYER_CHANNEL = { state: 0, quiet: 1, mount: 3 };
export const STATE = { absent: 0, frozen: 1, awake: 2, player: 3, playerWithHeading: 4 };
export const KIND = { character: 0, vehicle: 1, emptyVehicle: 2, prop: 3 };
export const WAKING = { always: 0, byEnemies: 1, byPlayers: 2, byTrigger: 3 };

export class StateHistory {
  /** @param {HistoryData} data */
  constructor(data) {
    this.rows = data.rows;
    this.channels = data.channels;
    this.first = unpack(data.first);
    this.frames = unpack(data.frames);
    this.values = unpack(data.values);
    this.starts = startsOfKeys(unpack(data.keys), data.rows * data.channels);
  }

  /** @param {number} row @param {number} channel @param {number} frame @returns {number} */
  at(row, channel, frame) {
    const key = row * this.channels + channel;
    const change = lastAtMost(this.frames, frame, this.starts[key], this.starts[key + 1]);
    return change >= this.starts[key] ? this.values[change] : this.first[channel * this.rows + row];
  }

  /**
   * The last change up to the frame, and the next after it, that `differ` counts.
   * @param {number} row @param {number} channel @param {number} frame
   * @param {(before: number, after: number) => boolean} differ @returns {(Change | undefined)[]}
   */
  changesAround(row, channel, frame, differ) {
    const key = row * this.channels + channel;
    const [start, end] = [this.starts[key], this.starts[key + 1]];
    const latest = lastAtMost(this.frames, frame, start, end);
    return [-1, 1].map((step) => {
      for (let at = step < 0 ? latest : latest + 1; at >= start && at < end; at += step) {
        const before = at > start ? this.values[at - 1] : this.first[channel * this.rows + row];
        if (differ(before, this.values[at])) return { frame: this.frames[at], before, after: this.values[at] };
      }
      return undefined;
    });
  }
}
