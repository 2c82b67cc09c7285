// A window on a table that is larger than the screen. Drag, pinch, the wheel and three buttons move it.

import { button, html, svg } from "../dom.js";

/** @typedef {{x: number, y: number, width: number, height: number}} Box In the table's own units. */
/** @typedef {{x: number, y: number, scale: number}} Camera The point in the middle, and the pixels to a unit. */
/**
 * @typedef {object} Framing
 * @property {string} subject The view is kept from one drawing to the next while this stays the same.
 * @property {Box} bounds All that there is to see.
 * @property {number} least The scale below which targets are too small. The window then has the class `far`.
 *   It is 0 in a drawing that has no targets.
 * @property {number} [foot] The pixels at the bottom to keep clear for the board's own buttons.
 * @property {{key: string, boxes: Box[], scale?: number, margin?: number}} [focus] When the key changes, the nearest of
 *   the boxes is brought into view, with a margin in pixels. A scale that it needs lasts only as long as the key.
 */

const SCALES = { smallest: 10, largestFit: 120, largest: 320 };
const BUTTON_FACTOR = 1.4;
const WHEEL_PIXELS_TO_DOUBLE = 400;
const [DRAG_PIXELS, MARGIN_PIXELS, ARROW_PIXELS, LINE_PIXELS] = [6, 64, 80, 30];
const GLIDE = { duration: 260, easing: "ease-out" };
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** What outlasts a drawing, even in the middle of a drag. */
class Memory {
  /** `auto` shows as much as `least` allows, `whole` shows all, and `own` is where the player left it. */
  mode = "auto";
  /** @type {Camera | undefined} */ home;
  /** A passing view, in place of `home`. @type {Camera | undefined} */ aside;
  /** @type {Camera | undefined} */ shown;
  focusKey = "";
  /** From the last drawing that had targets, so that the view holds still while others move. */
  least = 0;
  /** @type {Map<number, {x: number, y: number}>} */ pointers = new Map();
  hasDragged = false;

  /** @param {string} subject */
  constructor(subject) {
    this.subject = subject;
  }
}

/** One for the page, and one for each dialog. @type {WeakMap<Element, Memory>} */
const memories = new WeakMap();

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => (low > high ? (low + high) / 2 : Math.max(low, Math.min(value, high)));

/** @param {Box} box */
const middleOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/** The box round some boxes. @param {Box[]} boxes @returns {Box} */
export function around(boxes) {
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const width = Math.max(...boxes.map((box) => box.x + box.width)) - x;
  return { x, y, width, height: Math.max(...boxes.map((box) => box.y + box.height)) - y };
}

/** Places a child of the plane. @template {HTMLElement | SVGElement} E @param {E} element @param {Box} box */
export function placed(element, { x, y, width, height }) {
  const [left, top, across, down] = [x, y, width, height].map((units) => `${units * 100}%`);
  Object.assign(element.style, { position: "absolute", left, top, width: across, height: down });
  return element;
}

export class Zoom {
  /** The unit square at the table's origin. Its children are laid out by `placed`. */
  plane = html("div", { class: "zoom-plane" });
  window = html("div", { class: "zoom-window" }, this.plane);
  /** The window with its buttons, and whatever else is to float over it. */
  element = html("div", { class: "zoom" }, this.window);
  #size = { width: 0, height: 0 };
  #memory = new Memory("");
  #framing;

  /** @param {Framing} framing */
  constructor(framing) {
    this.#framing = framing;
    this.element.append(this.#buttons());
    this.#listen();
    // The size is known only once the caller has put the element on the page.
    queueMicrotask(() => this.#settle());
    const observer = new ResizeObserver(() => (this.element.isConnected ? this.#settle() : observer.disconnect()));
    observer.observe(this.window);
  }

  /** The point of the table under a pointer. @param {{clientX: number, clientY: number}} pointer */
  pointAt({ clientX, clientY }) {
    const { left, top, width } = this.plane.getBoundingClientRect();
    return { x: (clientX - left) / width, y: (clientY - top) / width };
  }

  /** Brings a box into view, from further away if need be. @param {Box} box */
  show(box) {
    this.#settle();
    const [camera, fit] = [this.#camera, this.#fit(box, MARGIN_PIXELS / 2)];
    if (fit.scale < camera.scale) this.#memory.aside = fit;
    else this.#camera = this.#holding(camera, box);
    this.#draw(true);
  }

  get #camera() {
    return this.#memory.aside ?? this.#memory.home ?? this.#fit(this.#framing.bounds);
  }

  set #camera(camera) {
    this.#memory[this.#memory.aside ? "aside" : "home"] = camera;
  }

  #settle() {
    const [width, height] = [this.window.clientWidth, this.window.clientHeight - (this.#framing.foot ?? 0)];
    if (!width || (width === this.#size.width && height === this.#size.height)) return;
    this.#size = { width, height };
    const { subject, bounds, least, focus } = this.#framing;
    const owner = this.element.closest("dialog") ?? document.body;
    const kept = memories.get(owner);
    const memory = kept?.subject === subject ? kept : new Memory(subject);
    memories.set(owner, memory);
    this.#memory = memory;
    const whole = this.#fit(bounds);
    memory.least = least || memory.least;
    const isWhole = memory.mode === "whole" || (memory.mode === "auto" && whole.scale >= memory.least);
    if (isWhole) memory.home = whole;
    else if (memory.mode === "auto") memory.home = { ...(memory.home ?? whole), scale: memory.least };
    if (memory.focusKey !== (focus?.key ?? "")) this.#turnTo(isWhole);
    this.#draw(true);
  }

  /** Follows a new focus. @param {boolean} isWhole Whether `home` shows everything. */
  #turnTo(isWhole) {
    const memory = this.#memory;
    const { key = "", boxes = [], scale = 0, margin = MARGIN_PIXELS } = this.#framing.focus ?? {};
    const { home = this.#camera, aside } = memory;
    const distance = (/** @type {Box} */ box) => Math.hypot(middleOf(box).x - home.x, middleOf(box).y - home.y);
    const [box] = boxes.toSorted((one, other) => distance(one) - distance(other));
    memory.focusKey = key;
    memory.aside = undefined;
    if (!box) return;
    if (!isWhole) memory.home = this.#holding(home, box, margin);
    if (scale <= home.scale) return;
    // The box grows where it is, so that it stays under the pointer.
    const [from, { x, y }] = [aside ?? home, middleOf(box)];
    const share = from.scale / scale;
    memory.aside = this.#holding({ x: x + (from.x - x) * share, y: y + (from.y - y) * share, scale }, box, margin);
  }

  /** @param {Box} box @param {number} [margin] @returns {Camera} */
  #fit(box, margin = 6) {
    const { width, height } = this.#size;
    const scale = Math.min((width - 2 * margin) / box.width, (height - 2 * margin) / box.height);
    return { ...middleOf(box), scale: clamp(Math.floor(scale), SCALES.smallest, SCALES.largestFit) };
  }

  /** Moved as little as will show a box clear of the edges. @param {Camera} camera @param {Box} box @returns {Camera} */
  #holding({ x, y, scale }, box, margin = MARGIN_PIXELS) {
    const reach = (/** @type {number} */ pixels) => (pixels / 2 - margin) / scale;
    const [across, down] = [reach(this.#size.width), reach(this.#size.height)];
    return {
      x: clamp(x, box.x + box.width - across, box.x + across),
      y: clamp(y, box.y + box.height - down, box.y + down),
      scale,
    };
  }

  /** Where the table's origin is in the window. @param {Camera} camera @returns {[number, number]} */
  #originOf({ x, y, scale }) {
    return [Math.round(this.#size.width / 2 - x * scale), Math.round(this.#size.height / 2 - y * scale)];
  }

  /** @param {boolean} glides */
  #draw(glides) {
    const [camera, before] = [this.#camera, this.#memory.shown];
    const [[left, top], size] = [this.#originOf(camera), `${camera.scale}px`];
    const transform = `translate(${left}px, ${top}px)`;
    Object.assign(this.plane.style, { width: size, height: size, transform });
    this.window.classList.toggle("far", camera.scale < this.#framing.least);
    this.#memory.shown = camera;
    if (!glides || !before || matchMedia("(prefers-reduced-motion)").matches) return;
    const [oldLeft, oldTop] = this.#originOf(before);
    if (oldLeft === left && oldTop === top && before.scale === camera.scale) return;
    const from = `translate(${oldLeft}px, ${oldTop}px) scale(${before.scale / camera.scale})`;
    // Until then, the caller measures things where they will come to rest.
    queueMicrotask(() => this.plane.animate({ transform: [from, `${transform} scale(1)`] }, GLIDE));
  }

  /** The player's own move of the view. Some of the table always stays in it.
   * @param {number} right @param {number} down In pixels.
   * @param {number} [factor] @param {{x: number, y: number}} [pivot] The point of the screen that the zoom leaves still. */
  #move(right, down, factor = 1, pivot = undefined) {
    const [{ x, y, scale: before }, { bounds }] = [this.#camera, this.#framing];
    const scale = clamp(before * factor, SCALES.smallest, SCALES.largest);
    const middle = middleOf({ ...this.window.getBoundingClientRect().toJSON(), ...this.#size });
    const [offsetX, offsetY] = pivot ? [pivot.x - middle.x, pivot.y - middle.y] : [0, 0];
    this.#camera = {
      x: clamp(x + (offsetX - right) / before - offsetX / scale, bounds.x, bounds.x + bounds.width),
      y: clamp(y + (offsetY - down) / before - offsetY / scale, bounds.y, bounds.y + bounds.height),
      scale,
    };
    if (!this.#memory.aside) this.#memory.mode = "own";
    this.#draw(!pivot);
  }

  #buttons() {
    /** @type {(label: string, path: string, click: () => void) => Node} */
    const control = (label, d, click) =>
      button(svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d })), click, {
        "aria-label": label,
        title: label,
        "data-key": label,
      });
    const showAll = () => {
      Object.assign(this.#memory, { mode: "whole", home: this.#fit(this.#framing.bounds), aside: undefined });
      this.#draw(true);
    };
    const buttons = html(
      "div",
      { class: "zoom-buttons", role: "group", "aria-label": "View. The arrow keys move it." },
      control("Zoom in", "M2 8h12M8 2v12", () => this.#move(0, 0, BUTTON_FACTOR)),
      control("Zoom out", "M2 8h12", () => this.#move(0, 0, 1 / BUTTON_FACTOR)),
      control("Show the whole table", "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4", showAll),
    );
    buttons.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow || event.altKey || event.metaKey) return;
      event.preventDefault();
      event.stopPropagation();
      this.#move(arrow[0] * ARROW_PIXELS, arrow[1] * ARROW_PIXELS);
    });
    return buttons;
  }

  #listen() {
    const { window } = this;
    window.addEventListener("pointerdown", ({ isPrimary, pointerId, x, y }) => {
      if (isPrimary) Object.assign(this.#memory, { pointers: new Map(), hasDragged: false });
      this.#memory.pointers.set(pointerId, { x, y });
    });
    window.addEventListener("pointermove", (event) => this.#drag(event));
    window.addEventListener("pointerup", ({ pointerId }) => this.#memory.pointers.delete(pointerId));
    window.addEventListener("pointercancel", ({ pointerId }) => this.#memory.pointers.delete(pointerId));
    // The end of a drag is no tap. A key's click has no count.
    window.addEventListener(
      "click",
      (event) => this.#memory.hasDragged && event.detail && event.stopPropagation(),
      true,
    );
    // Chromium would otherwise start an unseen fling, and spend the next tap on stopping it.
    window.addEventListener("touchmove", (event) => this.#memory.hasDragged && event.preventDefault(), {
      passive: false,
    });
    window.addEventListener("wheel", (event) => this.#roll(event), { passive: false });
    window.addEventListener("focusin", ({ target }) => {
      if (!(target instanceof Element) || !target.matches(":focus-visible")) return;
      this.#settle();
      const { left, top } = target.getBoundingClientRect();
      this.show({ ...this.pointAt({ clientX: left, clientY: top }), width: 1, height: 1 });
    });
  }

  /** @param {PointerEvent} event */
  #drag({ pointerId, buttons, x, y }) {
    const { pointers, hasDragged } = this.#memory;
    if (!buttons) pointers.delete(pointerId);
    const last = pointers.get(pointerId);
    if (!last) return;
    const other = [...pointers.values()].find((each) => each !== last);
    const [right, down] = [x - last.x, y - last.y];
    if (!other && !hasDragged && Math.hypot(right, down) < DRAG_PIXELS) return;
    this.#memory.hasDragged = true;
    this.window.setPointerCapture(pointerId);
    pointers.set(pointerId, { x, y });
    if (!other) return this.#move(right, down, 1, { x, y });
    const factor = Math.hypot(x - other.x, y - other.y) / (Math.hypot(last.x - other.x, last.y - other.y) || 1);
    this.#move(right / 2, down / 2, factor, { x: (x + other.x) / 2, y: (y + other.y) / 2 });
  }

  /** A pinch on a trackpad comes as small turns of the wheel with Ctrl held. @param {WheelEvent} event */
  #roll(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? LINE_PIXELS : 1);
    const quickened = event.ctrlKey ? clamp(pixels * 5, -120, 120) : pixels;
    this.#move(-event.deltaX, 0, 2 ** (-quickened / WHEEL_PIXELS_TO_DOUBLE), event);
  }
}
