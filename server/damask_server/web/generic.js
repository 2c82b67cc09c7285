// The board of any game: the server's picture, and the legal actions in words.

import { button, html } from "./dom.js";
import { named, nameOf } from "./words.js";

const SHORT_LIST = 8;
/** The most letters of a name that a picture has room for. */
const LONGEST_NAME = 14;

/** Whole words go first, so that "tile 1 2" does not also pick "tile 1 23". @param {Action[]} actions @param {Element} part */
function matching(actions, part) {
  const prefix = part.getAttribute("data-actions") ?? "";
  if (part.hasAttribute("data-exact")) return actions.filter((action) => action.text === prefix);
  const byWords = actions.filter((action) => `${action.text} `.startsWith(`${prefix.trim()} `));
  return byWords.length || /\w$/.test(prefix) ? byWords : actions.filter((action) => action.text.startsWith(prefix));
}

/** A button for each action, under a search box if they are many. @param {Action[]} actions @param {Seat[]} seats @param {Hands} hands */
export function actionList(actions, seats, hands) {
  const buttons = actions.map(({ text, words }) =>
    button(named(words, seats) || text, () => hands.play([text]), { "data-key": text }),
  );
  const search = html("input", { type: "search", placeholder: "Find an action", "aria-label": "Find an action" });
  search.addEventListener("input", () => {
    const wanted = search.value.toLowerCase().split(/\s+/);
    for (const each of buttons) {
      each.hidden = !wanted.every((word) => `${each.dataset.key} ${each.textContent}`.toLowerCase().includes(word));
    }
  });
  return html("div", { class: "actions" }, actions.length > SHORT_LIST && search, ...buttons);
}

/** Puts the players' names in place of the seats' numbers. @param {Element} picture @param {Seat[]} seats */
function nameSeats(picture, seats) {
  const short = seats.map((seat, index) => {
    const letters = [...nameOf(seats, index + 1)];
    return { ...seat, name: letters.slice(0, LONGEST_NAME).join("") + (letters[LONGEST_NAME] ? "…" : "") };
  });
  for (const part of [picture, ...picture.querySelectorAll("*")]) {
    if (part.ariaLabel) part.ariaLabel = named(part.ariaLabel, seats);
    for (const node of part.childNodes) {
      if (node instanceof Text) node.data = named(node.data, part.tagName === "title" ? seats : short);
    }
  }
}

/** @type {Board} */
export const genericBoard = {
  draw({ svg, legal, session }, hands) {
    // The page's content security policy stops any script or style in a game's picture.
    const picture = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    nameSeats(picture, session.seats);
    for (const part of picture.querySelectorAll("[data-actions]")) {
      const actions = matching(legal, part);
      if (!actions.length) continue;
      const label = part.querySelector("title")?.textContent ?? named(actions[0]?.words ?? "", session.seats);
      for (const [name, value] of Object.entries({ role: "button", tabindex: "0", "aria-label": label })) {
        part.setAttribute(name, value);
      }
      part.addEventListener("click", (event) => {
        event.stopPropagation();
        hands.choose(actions);
      });
      part.addEventListener("keydown", (event) => {
        if (!(event instanceof KeyboardEvent) || !["Enter", " "].includes(event.key)) return;
        event.preventDefault();
        hands.choose(actions);
      });
    }
    return html("div", { class: "picture" }, picture);
  },
  prompt: () => "your move",
  controls: ({ legal, session }, hands) => [actionList(legal, session.seats, hands)],
  targets: (root, actions) =>
    [...root.querySelectorAll("[data-actions]")].filter((part) => matching(actions, part).length),
};
