// Which part of the world is on the screen. North is up.

const FIT_MARGIN_PIXELS = 36;
const LEAST_SCALE = 1e-12;
const MOST_PIXELS_PER_METER = 60;

export class Camera {
  /** @param {number} metersPerUnit */
  constructor(metersPerUnit) {
    this.x = 0;
    this.y = 0;
    /** Pixels for each unit. */
    this.scale = 1;
    this.mostScale = MOST_PIXELS_PER_METER * metersPerUnit;
    this.width = 1;
    this.height = 1;
  }

  /** @param {Point} place @returns {Point} */
  toScreen(place) {
    return [this.width / 2 + (place[0] - this.x) * this.scale, this.height / 2 - (place[1] - this.y) * this.scale];
  }

  /** @param {Point} pixel @returns {Point} */
  toWorld(pixel) {
    return [this.x + (pixel[0] - this.width / 2) / this.scale, this.y - (pixel[1] - this.height / 2) / this.scale];
  }

  /** @param {Point} pixel @param {number} margin @returns {boolean} */
  shows(pixel, margin) {
    return (
      pixel[0] > -margin && pixel[1] > -margin && pixel[0] < this.width + margin && pixel[1] < this.height + margin
    );
  }

  /** @param {number} right @param {number} down */
  pan(right, down) {
    this.x += right / this.scale;
    this.y -= down / this.scale;
  }

  /** @param {number} factor @param {Point} [pixel] stays over the same place */
  zoom(factor, pixel = [this.width / 2, this.height / 2]) {
    const place = this.toWorld(pixel);
    this.scale = Math.max(LEAST_SCALE, Math.min(this.scale * factor, this.mostScale));
    const moved = this.toScreen(place);
    this.pan(moved[0] - pixel[0], moved[1] - pixel[1]);
  }

  /** @param {Point[]} places @param {number} leastSpan */
  fit(places, leastSpan) {
    if (places.length === 0) return;
    const [[west, east], [south, north]] = [0, 1].map((axis) => [
      places.reduce((least, place) => Math.min(least, place[axis]), Infinity),
      places.reduce((most, place) => Math.max(most, place[axis]), -Infinity),
    ]);
    /** @type {(pixels: number, span: number) => number} */
    const scaleFor = (pixels, span) => Math.max(pixels - 2 * FIT_MARGIN_PIXELS, 1) / Math.max(span, leastSpan);
    this.x = (west + east) / 2;
    this.y = (south + north) / 2;
    this.scale = Math.min(scaleFor(this.width, east - west), scaleFor(this.height, north - south));
  }
}
