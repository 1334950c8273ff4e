// Moves through a replay: playing, scrubbing and keys. It only ever rests on a frame that the page holds.
import { byId, make, typedById } from "./dom.js";
import { bindKeys } from "./keys.js";
import { lastAtMost, unpack } from "./packed.js";
/** @import { Chart } from "./chart.js" */

const SPEEDS = [0.25, 1, 4, 16, 64, 256];
/** The first speed is the lowest that plays everything in this time. */
const WATCHING_SECONDS = 120;

export class Playback {
  /** @param {ReplayData} replay @param {(frame: number, stop: number) => void} show */
  constructor(replay, show) {
    this.replay = replay;
    this.show = show;
    this.stops = unpack(replay.stops);
    this.stop = 0;
    /** The pending animation frame, while playing. @type {number | null} */
    this.request = null;
    this.speed = typedById("speed", HTMLSelectElement);
    this.speed.append(...SPEEDS.map((speed) => make("option", "", `${speed}×`)));
    const seconds = replay.frames / replay.frame_rate;
    const fitting = SPEEDS.findIndex((speed) => speed >= 1 && seconds / speed <= WATCHING_SECONDS);
    this.speed.selectedIndex = fitting >= 0 ? fitting : SPEEDS.length - 1;
  }

  /** @returns {number} */
  get frame() {
    return this.stops[this.stop];
  }

  /** @returns {number} */
  get pace() {
    return SPEEDS[this.speed.selectedIndex];
  }

  /** @param {number} stop */
  rest(stop) {
    this.stop = Math.max(0, Math.min(stop, this.stops.length - 1));
    this.show(this.frame, this.stop);
  }

  /**
   * Pauses on the frame, or on the last before it that the page holds.
   * @param {number} frame
   */
  jump(frame) {
    this.pause();
    this.rest(lastAtMost(this.stops, frame));
  }

  /**
   * Pauses on the frame, or on the first after it that the page holds.
   * @param {number} frame
   */
  reach(frame) {
    this.pause();
    this.rest(lastAtMost(this.stops, frame - 1) + 1);
  }

  /**
   * Goes at least one stop.
   * @param {number} frames
   */
  skip(frames) {
    const stop = lastAtMost(this.stops, this.frame + frames);
    this.pause();
    this.rest(stop === this.stop ? stop + Math.sign(frames) : stop);
  }

  pause() {
    if (this.request !== null) cancelAnimationFrame(this.request);
    this.request = null;
    byId("play").textContent = "Play";
  }

  toggle() {
    if (this.request !== null) return this.jump(this.frame);
    const last = this.stops.length - 1;
    let frame = this.stop === last ? 0 : this.frame;
    let before = performance.now();
    const advance = () => {
      const now = performance.now();
      frame += ((now - before) / 1000) * this.replay.frame_rate * this.pace;
      before = now;
      this.request = requestAnimationFrame(advance);
      this.rest(lastAtMost(this.stops, frame));
      if (this.stop === last) this.jump(this.frame);
    };
    byId("play").textContent = "Pause";
    this.request = requestAnimationFrame(advance);
  }
}

/** @param {Playback} playback */
function bindPlaybackKeys(playback) {
  const { frames, frame_rate: rate, peak_frame: peak } = playback.replay;
  /** @type {(event: KeyboardEvent) => number} */
  const step = (event) => (event.shiftKey ? Math.round(rate) : 1);
  bindKeys(window, {
    " ": () => playback.toggle(),
    ArrowLeft: (event) => playback.skip(-step(event)),
    ArrowRight: (event) => playback.skip(step(event)),
    PageUp: () => playback.skip(-Math.ceil(frames / 20)),
    PageDown: () => playback.skip(Math.ceil(frames / 20)),
    Home: () => playback.jump(0),
    End: () => playback.jump(frames),
    p: () => playback.jump(peak),
  });
}

/** @param {Playback} playback @param {Chart} chart */
export function bindPlayback(playback, chart) {
  const scrub = typedById("scrub", HTMLInputElement);
  scrub.max = String(playback.replay.frames - 1);
  scrub.oninput = () => playback.skip(scrub.valueAsNumber - playback.frame);
  byId("play").onclick = () => playback.toggle();
  chart.canvas.onpointerdown = (event) => {
    chart.canvas.setPointerCapture(event.pointerId);
    playback.jump(chart.frameAt(event.offsetX));
  };
  chart.canvas.onpointermove = (event) => {
    if (chart.canvas.hasPointerCapture(event.pointerId)) playback.jump(chart.frameAt(event.offsetX));
  };
  bindPlaybackKeys(playback);
}
