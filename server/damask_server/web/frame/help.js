import { html } from "../dom.js";

/** One heading of "How to play". @param {string} title @param {string} words @param {...Node} pictures */
export const lesson = (title, words, ...pictures) =>
  html(
    "section",
    { class: "lesson" },
    html("h3", {}, title),
    html("p", {}, words),
    pictures.length > 0 && html("div", { class: "things" }, ...pictures),
  );
