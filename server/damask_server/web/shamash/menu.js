import { button, html } from "../dom.js";
import { capitalised } from "../words.js";
import { icon } from "./cards.js";

/** What can be done with the picked card, beside it. @param {import("./touch.js").Touch} touch */
export function menu(touch) {
  const { slot, held } = touch.picked;
  const items = touch.menu().map(({ name, isLegal, act }) =>
    button([icon(name), capitalised(name)], act, {
      class: isLegal ? "allowed" : "barred",
      "data-key": `do ${name}`,
      "aria-label": !isLegal && `${capitalised(name)}: not allowed now`,
    }),
  );
  const attributes = { class: "menu", role: "group", "aria-label": "With this card", "data-next": `${slot} ${held}` };
  return html("div", attributes, ...items);
}
