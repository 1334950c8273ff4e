// Moves the map and chooses things on it: by mouse, touch, keys, buttons and the search box.
import { byId, showCard, typedById } from "./dom.js";
import { entitiesAt } from "./entities.js";
/** @import { MapView } from "./view.js" */

const ZOOM_STEP = 1.5;
const PAN_PIXELS = 80;
const MOST_CLICK_PIXELS = 4;
/** @type {Record<string, Point | undefined>} */
const PAN_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Whether a key is the page's to use, and not the browser's or a field's.
 * @param {KeyboardEvent} event @returns {boolean}
 */
export function isFreeKey(event) {
  const inField = event.target === byId("find") || event.target instanceof HTMLSelectElement;
  return !(inField || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey);
}

/**
 * A second click on a pile chooses the next in it.
 * @param {MapView} view @param {Point} pixel
 */
function chooseAt(view, pixel) {
  const rows = entitiesAt(view.camera, view.world, pixel);
  const next = view.pinned ? (rows.indexOf(view.marked[0]) + 1) % rows.length : 0;
  view.mark(rows.length > 0 ? [rows[next]] : [], true);
}

/** @param {MapView} view @param {Point} from @param {Point} to @param {Point | undefined} otherFinger */
function drag(view, from, to, otherFinger) {
  view.pointer = null;
  if (otherFinger === undefined) {
    view.camera.pan(from[0] - to[0], from[1] - to[1]);
  } else {
    const [before, after] = [from, to].map(([x, y]) => Math.max(1, Math.hypot(x - otherFinger[0], y - otherFinger[1])));
    view.camera.zoom(after / before, otherFinger);
  }
  view.follow(false);
}

/** @param {MapView} view */
function bindPointer(view) {
  const { canvas } = view;
  /** @type {Map<number, Point>} */
  const held = new Map();
  let travel = 0;
  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    held.set(event.pointerId, [event.offsetX, event.offsetY]);
    travel = 0;
  };
  canvas.onpointermove = (event) => {
    const from = held.get(event.pointerId);
    /** @type {Point} */
    const to = [event.offsetX, event.offsetY];
    if (from === undefined) {
      view.pointer = to;
      return view.showTip();
    }
    travel += Math.hypot(to[0] - from[0], to[1] - from[1]);
    held.set(event.pointerId, to);
    drag(
      view,
      from,
      to,
      [...held.values()].find((finger) => finger !== to),
    );
  };
  canvas.onpointerup = (event) => {
    if (held.delete(event.pointerId) && travel <= MOST_CLICK_PIXELS) chooseAt(view, [event.offsetX, event.offsetY]);
  };
  canvas.onpointercancel = (event) => held.delete(event.pointerId);
  canvas.onpointerleave = () => {
    view.pointer = null;
    view.showTip();
  };
}

/** @param {MapView} view */
function bindZoom(view) {
  /** @type {(factor: number, pixel?: Point) => void} */
  const zoom = (factor, pixel) => {
    view.camera.zoom(factor, pixel);
    view.refresh();
  };
  byId("zoom-in").onclick = () => zoom(ZOOM_STEP);
  byId("zoom-out").onclick = () => zoom(1 / ZOOM_STEP);
  byId("fit").onclick = () => view.show(view.extent);
  view.canvas.onwheel = (event) => {
    event.preventDefault();
    const notches = event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 150 : 4);
    zoom(ZOOM_STEP ** -notches, [event.offsetX, event.offsetY]);
  };
}

/** @param {MapView} view */
function bindMapKeys(view) {
  /** @type {Record<string, string | undefined>} */
  const buttons = { "+": "zoom-in", "=": "zoom-in", "-": "zoom-out", 0: "fit", f: "follow" };
  view.canvas.onkeydown = (event) => {
    const direction = PAN_KEYS[event.key];
    if (direction === undefined || !isFreeKey(event)) return;
    event.preventDefault();
    view.camera.pan(direction[0] * PAN_PIXELS, direction[1] * PAN_PIXELS);
    view.follow(false);
  };
  addEventListener("keydown", (event) => {
    const button = buttons[event.key];
    if (event.key === "Escape") view.mark([], false);
    else if (button !== undefined && isFreeKey(event)) byId(button).click();
  });
}

/** @param {MapView} view */
function bindSearch(view) {
  const box = typedById("find", HTMLInputElement);
  box.oninput = () => {
    view.mark(box.value.trim() === "" ? [] : view.world.search(box.value), true);
    if (box.value.trim() !== "" && view.marked.length === 0)
      showCard(byId("details"), { title: "Nothing here has that name.", lines: [] });
  };
  box.onkeydown = (event) => {
    if (event.key === "Enter" && view.marked.length > 0)
      view.showAround(view.marked.map((row) => view.world.place(row)));
  };
}

/** @param {MapView} view */
export function bindGestures(view) {
  bindPointer(view);
  bindZoom(view);
  bindMapKeys(view);
  bindSearch(view);
}
