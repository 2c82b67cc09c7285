// Spending favours: the player picks the tokens, and is offered what exactly those buy.

import { button, html } from "../dom.js";
import { revealFor } from "../view.js";
import { counted, named, verbOf } from "../words.js";
import { nameOfEnum, token, wordsFor } from "./pieces.js";

/** @type {Record<string, string>} */
const GOODS = {
  mount: "mount a damask",
  refresh: "refresh a column of the supply",
  relief: "save a coin of tax",
  swap: "buy a coin",
};

/** @param {Action} action */
const priceOf = (action) => action.effect?.damask?.spentFavours.map(nameOfEnum) ?? [];

/** @param {string[]} names @param {string} name */
const countIn = (names, name) => names.filter((each) => each === name).length;

/** @param {string[]} whole @param {string[]} part */
const covers = (whole, part) => part.every((name) => countIn(part, name) <= countIn(whole, name));

/** As many of each token as any action takes, which also serves a hand that is not seen. @param {string[][]} prices */
const tokensFor = (prices) =>
  [...new Set(prices.flat())].flatMap((name) =>
    Array.from({ length: Math.max(...prices.map((price) => countIn(price, name))) }, () => name),
  );

/** @param {Action[]} actions */
function priceList(actions) {
  const sorted = actions.toSorted((one, other) => priceOf(one).length - priceOf(other).length);
  const offers = sorted.map((each) => `${counted(priceOf(each).length, "favour")} to ${GOODS[verbOf(each.text)]}`);
  return `Pick ${[...new Set(offers)].join(", or ")}.`;
}

/** @param {Action[]} actions @param {Seat[]} seats @param {Hands} hands @param {() => void} back */
export function favourPicker(actions, seats, hands, back) {
  const prices = actions.map(priceOf);
  const offers = html("div", { class: "actions" });
  const tokens = tokensFor(prices).map((name) => {
    const toggle = () => {
      face.ariaPressed = String(face.ariaPressed !== "true");
      update();
    };
    const face = button(token(name), toggle, { "aria-label": `${wordsFor(name)} favour`, "aria-pressed": "false" });
    return { name, face };
  });

  function update() {
    const picked = tokens.filter(({ face }) => face.ariaPressed === "true").map(({ name }) => name);
    for (const { name, face } of tokens) {
      face.disabled = face.ariaPressed !== "true" && !prices.some((price) => covers(price, [...picked, name]));
    }
    const bought = actions.filter((each) => priceOf(each).length === picked.length && covers(priceOf(each), picked));
    offers.replaceChildren(
      ...bought.map(({ text, words }) => button(named(words, seats), () => hands.play([text]), { "data-key": text })),
    );
    if (bought.length && bought.every(({ text }) => verbOf(text) === "refresh")) revealFor(offers, ".supply");
  }

  const row = html("div", { class: "palette" }, ...tokens.map(({ face }) => face), button("Back", back));
  const attributes = { class: "spending", role: "group", "aria-label": "Spend favours" };
  return html("div", attributes, offers, html("p", { class: "quiet" }, priceList(actions)), row);
}
