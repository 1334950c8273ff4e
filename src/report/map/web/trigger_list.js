// Lists a replay's triggers in the order in which they fire. Each leads to its moment and its area.
import { byId, make } from "./dom.js";
import { showEntries } from "./panel.js";
import { amount, frameTime } from "./words.js";
/** @import { MapView } from "./view.js" */

/** @param {ReplayData} replay @param {Trigger} trigger @param {Firing} firing @returns {Node[]} */
function firingEntry(replay, trigger, firing) {
  const facts = [
    firing.player >= 0 ? `by ${replay.players[firing.player]}` : "from the start",
    trigger.delay > 0 ? `its events follow ${amount(trigger.delay)} s later` : "",
  ];
  return [
    make("span", "head", make("b", "", trigger.name), make("span", "aside", frameTime(replay, firing.frame))),
    make("span", "aside", facts.filter(Boolean).join(" · ")),
  ];
}

/** @param {MapView} view @param {ReplayData} replay @param {(frame: number) => void} reach */
export function showTriggers(view, replay, reach) {
  const { triggers } = view.world.data;
  byId("triggers-section").hidden = triggers.length === 0;
  byId("fired").textContent = `${amount(replay.firings.length)} of ${amount(triggers.length)} fire`;
  const entries = replay.firings.map((firing) => firingEntry(replay, triggers[firing.trigger], firing));
  showEntries("triggers", entries, (index) => {
    const { frame, trigger } = replay.firings[index];
    const { area } = triggers[trigger];
    reach(frame);
    if (area !== undefined) view.show([[area.x, area.y]], 3 * Math.max(area.across, area.along));
  });
}
