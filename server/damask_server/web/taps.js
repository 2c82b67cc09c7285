// Drops the second half of a double click or tap if the first has put another control in its way.

const DOUBLE_TAP_MILLISECONDS = 400;
const DOUBLE_TAP_PIXELS = 24;

/** The same for a control and for its redrawn copy. @param {Element} control */
const identity = (control) =>
  control.getAttribute("data-key") ?? control.getAttribute("data-actions") ?? control.textContent;

/** @param {HTMLElement} root */
export function ignoreDoubleTaps(root) {
  /** @type {{event: MouseEvent, control: Element} | undefined} */
  let first;
  let isTouch = false;

  /** A mouse's clicks are counted by the system, but not every browser counts taps.
   * @param {MouseEvent} event @param {MouseEvent} before */
  function repeats(event, before) {
    if (!isTouch || !event.detail) return event.detail > 1;
    const distance = Math.hypot(event.clientX - before.clientX, event.clientY - before.clientY);
    return event.timeStamp - before.timeStamp < DOUBLE_TAP_MILLISECONDS && distance < DOUBLE_TAP_PIXELS;
  }

  /** @param {MouseEvent} event */
  function check(event) {
    const control = event.target instanceof Element && event.target.closest('button, [role="button"]');
    const hasChanged = control && first && !first.control.isConnected && identity(control) !== identity(first.control);
    if (hasChanged && first && repeats(event, first.event)) return event.stopPropagation();
    // Draws and positions are meant to be entered by quick taps.
    first = control && !control.closest(".palette, dialog:not(.stage)") ? { event, control } : undefined;
  }

  root.addEventListener("pointerdown", (event) => (isTouch = event.pointerType !== "mouse"), true);
  root.addEventListener("click", check, true);
}
