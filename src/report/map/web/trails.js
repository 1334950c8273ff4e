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
  }

  /** @param {number} index @returns {Point} */
  corner(index) {
    return [this.first[index], this.second[index]];
  }

  /**
   * The row must have a trail.
   * @param {number} row @param {number} frame @returns {Point}
   */
  at(row, frame) {
    const { frames, first, second, starts } = this;
    const from = lastAtMost(frames, frame, starts[row], starts[row + 1]);
    if (from < starts[row]) return this.corner(from + 1);
    if (from + 1 === starts[row + 1]) return this.corner(from);
    const part = (frame - frames[from]) / (frames[from + 1] - frames[from]);
    return [
      first[from] + (first[from + 1] - first[from]) * part,
      second[from] + (second[from + 1] - second[from]) * part,
    ];
  }
}
