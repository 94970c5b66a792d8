// Pan, zoom and coordinates for a board. A tile is 100 units wide, and y grows south.

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ x: number, y: number, width: number, height: number }} Box */
/** @typedef {Point & { scale: number }} Shot The middle of the view, and pixels for each unit. */

export const TILE = 100;
const LEAST_SCALE = 0.08;
const MOST_SCALE = 4;
/** A pointer that moves fewer pixels than this still makes a click. */
const DRAG = 7;
const GLIDE_MILLISECONDS = 280;

export class Camera {
  /** Whether the user has chosen the view, which then should not be taken from them. */
  isManual = false;
  /** Called after each change of the view. */
  onChange = () => {};
  /** Called when the board gets another size. */
  onResize = () => {};
  /** @type {Shot} */
  #shot = { x: TILE / 2, y: -TILE / 2, scale: 1 };
  /** Where a glide will end. */
  #goal = this.#shot;
  #glide = 0;
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  #isDragging = false;
  #svg;
  #rulers;

  /**
   * @param {SVGSVGElement} svg
   * @param {HTMLElement} rulers It lies over the board, and gets the coordinates.
   */
  constructor(svg, rulers) {
    this.#svg = svg;
    this.#rulers = rulers;
    svg.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    svg.addEventListener("pointerdown", (event) => {
      if (event.isPrimary) this.#pointers.clear();
      if (event.button === 0) this.#pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
      this.#isDragging = this.#pointers.size > 1;
    });
    svg.addEventListener("pointermove", (event) => this.#drag(event));
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
      window.addEventListener(type, (event) => this.#pointers.delete(event.pointerId));
    }
    svg.addEventListener("click", (event) => this.#isDragging && event.stopImmediatePropagation());
    new ResizeObserver(() => {
      this.#show(this.#shot);
      this.onResize();
    }).observe(rulers);
  }

  /** The view, once any glide has ended. */
  get shot() {
    return this.#goal;
  }

  /** @param {Point} client A place in the window. */
  toBoard(client) {
    const { left, top, width, height } = this.#svg.getBoundingClientRect();
    const { x, y, scale } = this.#shot;
    return { x: x + (client.x - left - width / 2) / scale, y: y + (client.y - top - height / 2) / scale };
  }

  /** Pixels from the board's top left corner. @param {Point} point */
  toScreen(point) {
    const { x, y, scale } = this.#shot;
    const { clientWidth, clientHeight } = this.#svg;
    return { x: (point.x - x) * scale + clientWidth / 2, y: (point.y - y) * scale + clientHeight / 2 };
  }

  /** The view that shows all of `box`. @param {Box} box */
  framing({ x, y, width, height }, mostScale = MOST_SCALE) {
    const scale = Math.min(this.#svg.clientWidth / width, this.#svg.clientHeight / height, mostScale);
    return { x: x + width / 2, y: y + height / 2, scale: Math.max(scale, LEAST_SCALE) };
  }

  /** @param {Box} box */
  sees(box) {
    const { x, y, scale } = this.#goal;
    const [across, down] = [this.#svg.clientWidth / scale / 2, this.#svg.clientHeight / scale / 2];
    return box.x >= x - across && box.x + box.width <= x + across && box.y >= y - down && box.y + box.height <= y + down;
  }

  /** @param {Shot} goal */
  moveTo(goal, glides = true) {
    cancelAnimationFrame(this.#glide);
    this.#goal = goal;
    if (!glides || matchMedia("(prefers-reduced-motion: reduce)").matches) return this.#show(goal);
    const [from, began] = [this.#shot, performance.now()];
    const step = () => {
      const left = Math.max(0, 1 - (performance.now() - began) / GLIDE_MILLISECONDS) ** 3;
      const mixed = (/** @type {keyof Shot} */ key) => goal[key] + (from[key] - goal[key]) * left;
      this.#show({ x: mixed("x"), y: mixed("y"), scale: mixed("scale") });
      if (left > 0) this.#glide = requestAnimationFrame(step);
    };
    step();
  }

  /** @param {number} factor @param {Point} [about] A point of the board that stays in its place. */
  zoom(factor, about) {
    const from = about ? this.#shot : this.#goal;
    const { x, y } = about ?? from;
    const scale = Math.max(LEAST_SCALE, Math.min(MOST_SCALE, from.scale * factor));
    const share = from.scale / scale;
    this.isManual = true;
    this.moveTo({ x: x + (from.x - x) * share, y: y + (from.y - y) * share, scale }, !about);
  }

  /** Moves the view by so many pixels. @param {number} right @param {number} down */
  pan(right, down) {
    const { x, y, scale } = this.#shot;
    this.isManual = true;
    this.moveTo({ x: x + right / scale, y: y + down / scale, scale }, false);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    // A trackpad's pinch comes as a slow wheel with the control key.
    const speed = event.deltaMode !== event.DOM_DELTA_PIXEL ? 0.05 : event.ctrlKey ? 0.01 : 0.0018;
    this.zoom(Math.exp(-event.deltaY * speed), this.toBoard({ x: event.clientX, y: event.clientY }));
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const [from, to] = [this.#pointers.get(event.pointerId), { x: event.clientX, y: event.clientY }];
    if (!from || (!this.#isDragging && distance(from, to) < DRAG)) return;
    this.#isDragging = true;
    this.#svg.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, to);
    const other = [...this.#pointers.values()].find((point) => point !== to);
    if (other) this.zoom(distance(to, other) / Math.max(1, distance(from, other)), this.toBoard(middle(from, other)));
    this.pan((from.x - to.x) / this.#pointers.size, (from.y - to.y) / this.#pointers.size);
  }

  /** @param {Shot} shot */
  #show(shot) {
    this.#shot = shot;
    const [width, height] = [this.#svg.clientWidth / shot.scale, this.#svg.clientHeight / shot.scale];
    const [left, top] = [shot.x - width / 2, shot.y - height / 2];
    this.#svg.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
    this.#rulers.replaceChildren(...this.#ruler("x", left, width), ...this.#ruler("y", top, height));
    this.onChange();
  }

  /** The numbers of the columns or rows in view, as records count them. @param {"x" | "y"} axis @param {number} start @param {number} length */
  #ruler(axis, start, length) {
    const { scale } = this.#shot;
    const labels = [];
    const every = Math.ceil(26 / (TILE * scale));
    for (let line = Math.floor(start / TILE); line * TILE < start + length; line++) {
      const offset = ((line + 0.5) * TILE - start) * scale;
      if (line % every !== 0 || offset < 24 || offset > length * scale - 10) continue;
      const label = document.createElement("span");
      label.className = axis;
      label.textContent = String(axis === "x" ? line : -line);
      label.style[axis === "x" ? "left" : "top"] = `${offset}px`;
      labels.push(label);
    }
    return labels;
  }
}

/** @param {Point} a @param {Point} b */
export function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** @param {Point} a @param {Point} b */
function middle(a, b) {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}
