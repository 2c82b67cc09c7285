// The board of any game: the server's picture, and the legal actions in words.

import { button, html } from "./dom.js";
import { named } from "./words.js";

const SHORT_LIST = 8;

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
    button(named(words, seats) || text, () => hands.play([text]), { "data-key": text, title: text }),
  );
  const search = html("input", { type: "search", placeholder: "Find an action", "aria-label": "Find an action" });
  search.addEventListener("input", () => {
    const wanted = search.value.toLowerCase().split(/\s+/);
    for (const each of buttons) {
      each.hidden = !wanted.every((word) => `${each.title} ${each.textContent}`.toLowerCase().includes(word));
    }
  });
  return html("div", { class: "actions" }, actions.length > SHORT_LIST && search, ...buttons);
}

/** @type {Board} */
export const genericBoard = {
  draw({ svg, legal }, hands) {
    // The page's content security policy stops any script or style in a game's picture.
    const picture = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    for (const part of picture.querySelectorAll("[data-actions]")) {
      const actions = matching(legal, part);
      if (!actions.length) continue;
      const label = part.querySelector("title")?.textContent ?? actions[0]?.words ?? "";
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
