// Builds elements. Text only ever becomes text nodes, so no name or file can become markup.

/** @typedef {Node | string | false | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: Event) => void)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function listens for the event of its name. False and undefined are left out.
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

/** @type {<K extends keyof HTMLElementTagNameMap>(tag: K, attributes?: Attributes, ...children: Child[]) => HTMLElementTagNameMap[K]} */
export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(label: Child | Child[], click: (event: Event) => void, attributes?: Attributes) => HTMLButtonElement} */
export const button = (label, click, attributes = {}) =>
  html("button", { type: "button", click, ...attributes }, ...[label].flat());

/** @type {(choices: string[][], value: string, attributes?: Attributes) => HTMLSelectElement} */
export const select = (choices, value, attributes = {}) =>
  html(
    "select",
    attributes,
    ...choices.map(([key, label]) => html("option", { value: key, selected: key === value }, label ?? key)),
  );

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/** @param {unknown} error */
export const messageOf = (error) =>
  (error instanceof Error ? error.message : String(error)).replace(
    /^(position(\.text)?|actions\[\d+\](\.text)?): /,
    "",
  );

/** A message for the whole page. No words take it away. @param {string} [words] */
export function notify(words) {
  const dismiss = button("×", () => notify(), { "aria-label": "Dismiss" });
  byId("notice").replaceChildren(...(words ? [html("span", {}, words), dismiss] : []));
}

/** Shows a modal dialog, which leaves the page when it closes. @param {string} title @param {Child[]} children */
export function dialog(title, ...children) {
  const close = button("×", () => box.close(), { "aria-label": "Close" });
  const head = html("div", { class: "spread" }, html("h2", {}, title), close);
  const box = html("dialog", { "aria-label": title, close: () => box.remove() }, head, ...children);
  document.body.append(box);
  box.showModal();
  return box;
}

/** Asks whether to go on. The safe answer has the focus, and closing the dialog gives it too.
 * @param {string} title @param {[string, string]} answers The safe one first. @param {...Node} children
 * @returns {Promise<boolean>} */
export function goesOn(title, [stop, go], ...children) {
  const safe = button(stop, () => box.close(), { class: "primary", autofocus: true });
  const bold = button(go, () => box.close("go"));
  const box = dialog(title, ...children, html("div", { class: "row" }, safe, bold));
  return new Promise((resolve) => box.addEventListener("close", () => resolve(box.returnValue === "go")));
}

/** Puts a complaint beside the control that caused it, in place of any other in `form`.
 * @param {Element} form @param {Element} place @param {string} words */
export function complain(form, place, words) {
  form.querySelector(".complaint")?.remove();
  const complaint = html("p", { class: "complaint", role: "alert" }, words);
  place.append(complaint);
  place.closest("details")?.setAttribute("open", "");
  complaint.scrollIntoView({ block: "center" });
}
