// Plays what a step caused, above the picture at rest. core/ui/internal/picture/motion.go says what a move means.

/**
 * @typedef {{X: number, Y: number}} Point
 * @typedef {{Figure: string, ID: string, Path: Point[] | null, From: string, To: string, Delay: number, Duration: number}} Flight
 */

const svgNamespace = "http://www.w3.org/2000/svg";

/** @type {Animation[]} */
let playing = [];

/**
 * Ends whatever is moving, and starts some flights.
 * @param {string} encoded an array of Flights in JSON, or null
 */
export function animate(encoded) {
  for (const animation of playing) animation.cancel();
  playing = [];
  const world = document.getElementById("graph-world");
  if (!(world instanceof SVGGElement) || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const flight of /** @type {Flight[]} */ (JSON.parse(encoded || "null") ?? [])) play(flight, world);
}

/**
 * @param {Flight} flight
 * @param {SVGGElement} world
 */
function play(flight, world) {
  const { Delay: delay, Duration: duration } = flight;
  const element = flight.ID ? document.getElementById(flight.ID) : null;
  const path = flight.Path ?? [];
  if (flight.Figure) fly(flight, world);
  if (!element) return;
  if (flight.Figure || path.length < 2) {
    const wait = flight.Figure ? 0.8 * duration : 0;
    playing.push(element.animate({ opacity: [0, 1] }, { delay: delay + wait, duration: duration - wait, fill: "backwards" }));
  } else {
    playing.push(element.animate({ opacity: [0, 0] }, delay));
    playing.push(element.animate(keyframes(path, path[path.length - 1]), { delay, duration, easing: "ease-in-out" }));
  }
}

/**
 * @param {Flight} flight
 * @param {SVGGElement} world
 */
function fly(flight, world) {
  const [from, to] = [placeOf(flight.From, world), placeOf(flight.To, world)];
  const path = [...from, ...(flight.Path ?? []), ...to];
  if (path.length < 2) return;
  const figure = document.createElementNS(svgNamespace, "g");
  figure.setAttribute("class", "graph-flight");
  figure.setAttribute("aria-hidden", "true");
  figure.innerHTML = flight.Figure;
  const added = from.length + to.length > 0 ? document.body.appendChild(abovePage(figure, world)) : world.appendChild(figure);
  const frames = keyframes(path, { X: 0, Y: 0 }).map((frame) => ({ ...frame, visibility: "visible" }));
  const animation = figure.animate(frames, { delay: flight.Delay, duration: flight.Duration, easing: "ease-in-out" });
  animation.onfinish = animation.oncancel = () => added.remove();
  playing.push(animation);
}

/**
 * Gives a figure a sheet as large as the window, with the picture's coordinates, so that it can leave the picture's pane.
 * @param {SVGGElement} figure
 * @param {SVGGElement} world
 */
function abovePage(figure, world) {
  const [sheet, frame] = [document.createElementNS(svgNamespace, "svg"), document.createElementNS(svgNamespace, "g")];
  sheet.setAttribute("class", "graph graph-sheet");
  sheet.setAttribute("aria-hidden", "true");
  frame.style.transform = toScreen(world).toString();
  sheet.appendChild(frame).append(figure);
  return sheet;
}

/** @param {SVGGElement} world */
const toScreen = (world) => DOMMatrix.fromMatrix(world.getScreenCTM() ?? undefined);

/**
 * @param {string} selector
 * @param {SVGGElement} world
 * @returns {Point[]} the middle of an element in the picture's coordinates, or nothing if it is not on screen
 */
function placeOf(selector, world) {
  const box = selector ? document.querySelector(selector)?.getBoundingClientRect() : null;
  if (!box?.width) return [];
  const { x, y } = toScreen(world).inverse().transformPoint({ x: box.x + box.width / 2, y: box.y + box.height / 2 });
  return Number.isFinite(x) ? [{ X: x, Y: y }] : [];
}

/**
 * Follows a path at an even speed.
 * @param {Point[]} path
 * @param {Point} origin
 * @returns {Keyframe[]}
 */
function keyframes(path, origin) {
  let length = 0;
  const reached = path.map(({ X, Y }, i) => (length += i && Math.hypot(X - path[i - 1].X, Y - path[i - 1].Y)));
  return path.map(({ X, Y }, i) => ({ translate: `${X - origin.X}px ${Y - origin.Y}px`, offset: length ? reached[i] / length : Math.sign(i) }));
}
