// Moves the map and chooses things on it: by mouse, touch, keys and buttons.
import { byId } from "./dom.js";
import { entitiesAt } from "./entities.js";
import { bindKeys, watchClickedControls } from "./keys.js";
/** @import { MapView } from "./view.js" */

const ZOOM_STEP = 1.5;
const PAN_PIXELS = 80;
const MOST_CLICK_PIXELS = 4;

/**
 * A second click on a pile chooses the next in it.
 * @param {MapView} view @param {Point} pixel
 */
function chooseAt(view, pixel) {
  const { camera, chosen, layers, world } = view;
  if (layers.takeClick?.(pixel)) return;
  const rows = entitiesAt(camera, world, pixel);
  const next = chosen !== null && "row" in chosen ? (rows.indexOf(chosen.row) + 1) % rows.length : 0;
  view.choose(rows.length > 0 ? { row: rows[next] } : null);
  if (rows.length === 0) layers.clickPlace?.(camera.toWorld(pixel));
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
  const zoom = (factor, pixel = view.middle()) => {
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
  /** @type {(id: string) => () => void} */
  const press = (id) => () => byId(id).click();
  /** @type {(right: number, down: number) => () => void} */
  const pan = (right, down) => () => {
    view.camera.pan(right * PAN_PIXELS, down * PAN_PIXELS);
    view.follow(false);
  };
  bindKeys(view.canvas, { ArrowLeft: pan(-1, 0), ArrowRight: pan(1, 0), ArrowUp: pan(0, -1), ArrowDown: pan(0, 1) });
  bindKeys(window, {
    "+": press("zoom-in"),
    "=": press("zoom-in"),
    "-": press("zoom-out"),
    0: press("fit"),
    f: press("follow"),
    "/": () => byId("find").focus(),
  });
  addEventListener("keydown", ({ key }) => {
    for (const close of key === "Escape" ? view.closers : []) close();
  });
}

/** @param {MapView} view */
export function bindGestures(view) {
  watchClickedControls();
  bindPointer(view);
  bindZoom(view);
  bindMapKeys(view);
}
