// Answering on the things themselves: dragging a card to the stack, and clicking a line of the code.
// The strip has the same offers as buttons, for the keyboard and for screen readers.
import { say } from "./book.js";
import { el } from "./dom.js";
import { offerState } from "./offers.js";

/** How far a pointer goes before a tap becomes a drag, and how near the stack a card must be dropped. */
const DRAG_PX = 6;
const DROP_PX = 30;

/** @typedef {import("./stage.js").StageView} PointedStage */

/** @param {import("./run.js").RunView} run */
export function clearTargets(run) {
  run.stage.overlay.replaceChildren();
  for (const target of run.code.node.querySelectorAll(".line-target")) target.remove();
}

/**
 * @param {import("./run.js").RunView} run @param {import("./attempt.js").Attempt} attempt
 * @param {(offer: number) => void} onPick
 */
export function addTargets({ stage, code }, attempt, onPick) {
  for (const [index, { line, card }] of attempt.current?.offers.entries() ?? []) {
    const [box, state] = [card[stage.size], offerState(attempt, index)];
    if (box) {
      const looks = { class: `card-target ${state}`, style: boxStyle(stage, box), "aria-hidden": true };
      const target = el("div", looks, el("kbd", {}, String(index + 1)));
      stage.overlay.append(target);
      makeDraggable(target, box, stage, () => onPick(index));
    } else if (line !== null) {
      const target = el("div", { class: `line-target ${state}`, "aria-hidden": true });
      target.addEventListener("click", () => onPick(index));
      code.rows[line - 1]?.append(target);
    }
  }
}

/** @param {PointedStage} stage @param {Box} box */
function boxStyle({ scale }, [x, y, width, height]) {
  return `left:${x * scale}px;top:${y * scale}px;width:${width * scale}px;height:${height * scale}px`;
}

/** @param {HTMLElement} target @param {Box} box @param {PointedStage} stage @param {() => void} onPick */
function makeDraggable(target, box, stage, onPick) {
  /** @type {{ x: number, y: number, lifted: HTMLElement | null } | null} */
  let drag = null;
  const { stack } = stage.layout;
  const goal = el("div", { class: "goal", style: stack && boxStyle(stage, stack) }, say("drop-here"));
  const isOverGoal = (/** @type {PointerEvent} */ { clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = goal.getBoundingClientRect();
    return goal.isConnected && x > left - DROP_PX && x < right + DROP_PX && y > top - DROP_PX && y < bottom + DROP_PX;
  };
  const end = () => {
    drag?.lifted?.remove();
    goal.remove();
    target.classList.remove("is-lifted");
    drag = null;
  };
  target.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || drag) return;
    drag = { x: event.clientX, y: event.clientY, lifted: null };
    target.setPointerCapture(event.pointerId);
  });
  target.addEventListener("pointermove", (event) => {
    if (!drag) return;
    const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
    if (!drag.lifted && Math.hypot(dx, dy) < DRAG_PX) return;
    if (!drag.lifted) {
      drag.lifted = liftedCard(stage, box);
      stage.overlay.append(stack ? goal : "", drag.lifted);
      target.classList.add("is-lifted");
    }
    drag.lifted.style.translate = `${dx}px ${dy}px`;
    goal.classList.toggle("is-reached", isOverGoal(event));
  });
  target.addEventListener("pointerup", (event) => {
    const isPicked = drag !== null && (!drag.lifted || isOverGoal(event));
    end();
    if (isPicked) onPick();
  });
  target.addEventListener("pointercancel", end);
}

/** That part of the picture, cut out. @param {PointedStage} stage @param {Box} box */
function liftedCard(stage, box) {
  const copy = /** @type {SVGElement} */ (stage.picture.cloneNode(true));
  copy.setAttribute("viewBox", box.join(" "));
  return el("div", { class: "lifted", style: boxStyle(stage, box), "aria-hidden": true }, copy);
}
