// How the page spells figures.
import { lastAtMost, unpack } from "./packed.js";

const SECONDS_PER_DAY = 86400;
const NUMBER_FORMATS = [0, 1, 2, 3].map((digits) => new Intl.NumberFormat("en-US", { maximumFractionDigits: digits }));

/**
 * With decimals only while it is small.
 * @param {number} value @returns {string}
 */
export function amount(value) {
  const size = Math.abs(value);
  return NUMBER_FORMATS[[1000, 10, 1].filter((least) => size < least).length].format(value);
}

/** @param {number} count @param {string} one @param {string} [many] @returns {string} */
export function counted(count, one, many = `${one}s`) {
  return `${amount(count)} ${count === 1 ? one : many}`;
}

/** @param {PageData} data @param {number} length @returns {string} */
export function distanceText(data, length) {
  return data.unit === "units" ? counted(length, "unit") : `${amount(length)} ${data.unit}`;
}

/**
 * As `simulate --at` takes it.
 * @param {Point} place @returns {string}
 */
export function placeText(place) {
  return place.map((axis) => String(Number(axis.toFixed(1)))).join(",");
}

/**
 * "4:07.25", or "1:04:07" with no decimals.
 * @param {number} seconds @param {number} decimals @returns {string}
 */
export function clockText(seconds, decimals) {
  const size = Number(Math.abs(seconds).toFixed(decimals));
  const minutes = Math.floor(size / 60);
  const rest = (size % 60).toFixed(decimals).padStart(decimals > 0 ? decimals + 3 : 2, "0");
  const head = minutes >= 60 ? `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}` : minutes;
  return `${seconds < 0 ? "-" : ""}${head}:${rest}`;
}

/** @param {ReplayData} replay @param {number} frame @returns {string} */
export function frameTime(replay, frame) {
  return clockText(replay.start_time + frame / replay.frame_rate, 2);
}

/**
 * "sat 14:02:30", or "" where the mission has no use for a clock.
 * @param {ReplayData} replay @param {number} frame @returns {string}
 */
export function gameTime({ clock, frame_rate: rate }, frame) {
  if (clock === null) return "";
  const starts = unpack(clock.frames);
  const run = lastAtMost(starts, frame);
  // A frame's time is seldom exact, and must not show the second before.
  const reading = Math.floor(unpack(clock.readings)[run] + ((frame - starts[run]) / rate) * clock.scale + 1e-6);
  const time = new Date((reading % SECONDS_PER_DAY) * 1000).toISOString().slice(11, 19);
  const day = clock.days[Math.floor(reading / SECONDS_PER_DAY) % clock.days.length];
  return day === undefined ? time : `${day} ${time}`;
}

/** @param {ReplayData} replay @param {number} frame @returns {string} */
export function momentText(replay, frame) {
  return `${gameTime(replay, frame) || frameTime(replay, frame)} (frame ${frame})`;
}

/** @param {string} name @returns {string} */
export function playerText(name) {
  if (name === "player") return "the player";
  return /^player/i.test(name) ? name : `player ${name}`;
}

/**
 * The largest of 1, 2, 5, 10, 20... that is no more.
 * @param {number} most @returns {number}
 */
export function roundBelow(most) {
  const power = 10 ** Math.floor(Math.log10(most));
  return power * ([5, 2].find((factor) => factor * power <= most) ?? 1);
}

/** @type {Record<Measure, {label: string, text: (value: number) => string}>} */
export const MEASURES = {
  cost_us: { label: "Cost", text: (value) => `${amount(value)} µs` },
  ai_active: { label: "AI awake", text: amount },
  ai: { label: "AI", text: amount },
  active: { label: "All awake", text: amount },
  thinks: { label: "Thinks", text: amount },
  resident_bytes: { label: "Memory", text: (value) => `${amount(value / 2 ** 20)} MiB` },
};
