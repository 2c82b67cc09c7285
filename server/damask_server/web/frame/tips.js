// What a piece is, or why a move is not allowed. A tip takes no taps, and the next one puts it away.

import { html } from "../dom.js";

/** @param {...import("../dom.js").Child} contents */
export function explain(...contents) {
  dismiss();
  const tip = html("div", { id: "tip", role: "status" });
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(tip);
  tip.append(html("p", {}, ...contents));
}

const dismiss = () => document.getElementById("tip")?.remove();

addEventListener("pointerdown", dismiss, true);
addEventListener("keydown", dismiss, true);
