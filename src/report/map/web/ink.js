// The style sheet's colours, and the strokes and text that every canvas uses.

const STYLE = getComputedStyle(document.documentElement);
/** @type {Map<string, string>} */
const INKS = new Map();

export const TURN = 2 * Math.PI;

/** @param {string} name of a custom property in page.css @returns {string} */
export function ink(name) {
  const colour = INKS.get(name) ?? STYLE.getPropertyValue(`--${name}`).trim();
  INKS.set(name, colour);
  return colour;
}

/** @param {HTMLCanvasElement} canvas @returns {Pen} */
export function penOf(canvas) {
  const pen = canvas.getContext("2d");
  if (pen === null) throw new Error("this browser cannot draw on a canvas");
  return pen;
}

/**
 * Clears the canvas and gives a pen that counts in CSS pixels.
 * @param {HTMLCanvasElement} canvas @returns {Pen}
 */
export function freshPen(canvas) {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const pen = penOf(canvas);
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = `11px ${STYLE.fontFamily}`;
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  return pen;
}

/**
 * Strokes the current path.
 * @param {Pen} pen @param {string} colour @param {number} width @param {number[]} [dashes]
 */
export function strokeIn(pen, colour, width, dashes = []) {
  pen.strokeStyle = ink(colour);
  pen.lineWidth = width;
  pen.setLineDash(dashes);
  pen.stroke();
  pen.setLineDash([]);
}

/**
 * Fills the current path.
 * @param {Pen} pen @param {string} colour
 */
export function fillIn(pen, colour) {
  pen.fillStyle = ink(colour);
  pen.fill();
}

/**
 * Adds a line to the current path.
 * @param {Pen} pen @param {Point[]} pixels
 */
export function traceLine(pen, pixels) {
  pixels.forEach(([x, y], index) => (index === 0 ? pen.moveTo(x, y) : pen.lineTo(x, y)));
}

/**
 * Text with a halo.
 * @param {Pen} pen @param {string} text @param {Point} pixel @param {string} colour @param {CanvasTextAlign} align
 */
export function writeLabel(pen, text, [x, y], colour, align) {
  pen.textAlign = align;
  pen.strokeStyle = ink("paper");
  pen.lineWidth = 3;
  pen.strokeText(text, x, y);
  pen.fillStyle = ink(colour);
  pen.fillText(text, x, y);
}

/** Writes centred labels, leaving out any that would cover an earlier one. */
export class Labeller {
  /** @param {Pen} pen */
  constructor(pen) {
    this.pen = pen;
    /** @type {{x: number, y: number, half: number}[]} */
    this.taken = [];
  }

  /** @param {string} text @returns {number} */
  halfWidth(text) {
    return this.pen.measureText(text).width / 2 + 3;
  }

  /**
   * Keeps later labels off a place.
   * @param {Point} pixel @param {number} half of its width
   */
  reserve([x, y], half) {
    this.taken.push({ x, y, half });
  }

  /** @param {string} text @param {Point} pixel @param {string} colour @returns {boolean} whether it had room */
  write(text, [x, y], colour) {
    const half = this.halfWidth(text);
    if (this.taken.some((other) => Math.abs(other.y - y) < 13 && Math.abs(other.x - x) < other.half + half))
      return false;
    this.reserve([x, y], half);
    writeLabel(this.pen, text, [x, y], colour, "center");
    return true;
  }
}
