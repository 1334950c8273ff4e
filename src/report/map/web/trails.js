// Where something is on a frame, between the corners that trails.c kept.
import { lastAtMost, startsOfKeys, unpack } from "./packed.js";

export class Trails {
  /** @param {TrailsData} data @param {number} rowCount */
  constructor(data, rowCount) {
    const rows = unpack(data.rows);
    this.rows = [...new Set(rows)];
    this.starts = startsOfKeys(rows, rowCount);
    this.frames = unpack(data.frames);
    this.first = unpack(data.first, data.quantum);
    this.second = unpack(data.second, data.quantum);
    this.third = unpack(data.third, data.quantum);
  }

  /** @param {number} index @returns {Point} */
  corner(index) {
    return [this.first[index], this.second[index]];
  }

  /**
   * The row must have a trail.
   * @param {number} row @param {number} frame @returns {Point3}
   */
  at(row, frame) {
    const { frames, first, second, third, starts } = this;
    const from = Math.max(starts[row], lastAtMost(frames, frame, starts[row], starts[row + 1]));
    const to = Math.min(from + 1, starts[row + 1] - 1);
    const part = Math.max(0, frame - frames[from]) / (frames[to] - frames[from] || Infinity);
    return [
      first[from] + (first[to] - first[from]) * part,
      second[from] + (second[to] - second[from]) * part,
      third[from] + (third[to] - third[from]) * part,
    ];
  }
}
