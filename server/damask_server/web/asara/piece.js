import { button, html } from "../dom.js";
import { explain } from "../frame/tips.js";
import { capitalised } from "../words.js";

/**
 * Anything that can be tapped. With no offer, a tap tells its label and what it is about.
 * @param {object} what
 * @param {string} what.key
 * @param {string} what.kind Its classes.
 * @param {string} what.label
 * @param {string} what.about
 * @param {AsaraOffer} [what.offer]
 * @param {number} [what.freshFrom] The seat that has just moved it.
 * @param {...import("../dom.js").Child} face
 */
export function piece({ key, kind, label, about, offer, freshFrom }, ...face) {
  const states = [offer?.isInviting && "inviting", offer?.isPicked && "picked", freshFrom && "fresh"];
  // The face's figures mean little without their pictures, so a screen reader gets the label in their place.
  const contents = [
    html("span", { class: "asara-face", "aria-hidden": "true" }, ...face),
    html("span", { class: "spoken" }, capitalised(label)),
  ];
  return button(contents, offer?.tap ?? (() => explain(`${capitalised(label)}. ${about}`)), {
    class: ["piece", kind, ...states].filter(Boolean).join(" "),
    "data-key": key,
    "data-seat": freshFrom,
    "aria-pressed": offer?.isPicked && "true",
  });
}

/** Lets a tap on a part's background explain the part. @param {string} words @returns {(event: Event) => void} */
export const explaining = (words) => (event) => {
  if (event.target instanceof Element && !event.target.closest("button")) explain(words);
};
