// The cells of a survey on which the page can stand a player. Each is a frame of its history.
import { unpack } from "./packed.js";

export class Stands {
  /** @param {SurveyData} survey */
  constructor({ stands, heat }) {
    const [frames, times] = [stands.frames, stands.when].map((list) => unpack(list));
    const [xs, ys, costs, active, thinks, ai, aiActive] = [
      stands.x,
      stands.y,
      stands.cost_us,
      stands.active,
      stands.thinks,
      stands.ai,
      stands.ai_active,
    ].map((list) => unpack(list, heat.quantum));
    /** @type {Standpoint[]} */
    this.all = frames.map((frame, at) => ({
      frame,
      places: [[xs[at], ys[at]]],
      load: { cost_us: costs[at], active: active[at], thinks: thinks[at], ai: ai[at], ai_active: aiActive[at] },
      when: stands.words[times[at]] ?? null,
    }));
  }

  /** @param {Point} place @returns {Standpoint | undefined} */
  nearest([x, y]) {
    /** @type {(stand: Standpoint) => number} */
    const gap = ({ places }) => Math.hypot(places[0][0] - x, places[0][1] - y);
    return this.all.reduce((best, stand) => (gap(stand) < gap(best) ? stand : best), this.all[0]);
  }
}
