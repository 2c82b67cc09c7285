// The list of games under More.

import { button, html } from "./dom.js";
import { gameOf, split } from "./record.js";
import { forget, library, rename, stored, titleOf } from "./store.js";
import { capitalised, counted, nameOf } from "./words.js";

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Session} session */
const defaultTitle = ({ text, seats }) =>
  `${capitalised(gameOf(text))}: ${seats.map((_, index) => nameOf(seats, index + 1)).join(", ")}`;

/** @param {Session | undefined} current @param {(session: Session) => void} open */
export function libraryList(current, open) {
  const list = html("div", { class: "library" });
  const draw = () => list.replaceChildren(...library().map(gameRows));

  /** @param {Session} session */
  function variationRow(session) {
    const [name, isOpen] = [session.variation || "Main line", session.id === current?.id];
    const facts = `${counted(split(session.text).moves.length, "move")}, ${TIME.format(session.updated)}`;
    const label = [html("b", {}, name, isOpen && " (open)"), html("small", {}, facts)];
    const remove = () => {
      if (!confirm(`Delete "${name}" (${facts}) for good?`)) return;
      forget(session);
      draw();
    };
    return html(
      "div",
      { class: "spread" },
      button(label, () => open(stored(session.id) ?? session), { class: "variation", "aria-current": String(isOpen) }),
      !isOpen && button("Delete", remove, { class: "small", "aria-label": `Delete ${name}` }),
    );
  }

  /** @param {Session[]} lines */
  function gameRows([main, ...variations]) {
    if (!main) return "";
    const title = html("input", {
      value: titleOf(main) || defaultTitle(main),
      maxlength: 80,
      "aria-label": "Name of the game",
      input: () => rename(main, title.value.trim()),
    });
    const summary = html("summary", {}, counted(variations.length, "variation"));
    const isOpen = variations.some(({ id }) => id === current?.id);
    return html(
      "div",
      { class: "kept-game" },
      html("div", { class: "spread" }, title, html("small", {}, main.atTable ? "Real table" : "Dealt here")),
      variationRow(main),
      variations.length > 0 && html("details", { open: isOpen }, summary, ...variations.map(variationRow)),
    );
  }

  draw();
  return list;
}
