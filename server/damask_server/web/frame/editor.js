// The dialog that sets up or corrects a typed position. The server says whether it can be.

import { call } from "../api.js";
import { button, complain, dialog, html, messageOf, notify, select } from "../dom.js";
import { draftOf, keepDraft, setEditing } from "../drafts.js";
import { capitalised } from "../words.js";

/**
 * @template T
 * @param {string} game The position's field, such as "silk".
 * @param {T} start
 * @param {(text: string) => Promise<void>} done
 * @param {(typed: T, changed: (redraw?: boolean) => void) => Node[]} fields They change `typed` in place.
 * @param {(typed: T) => object} [sent] Makes the request's position from what was entered.
 * @param {(refusal: string, typed: T) => string} [plainly] Rewords a refusal, which may begin with the path of a field.
 */
export function editTyped(game, start, done, fields, sent = (typed) => Object(typed), plainly = (refusal) => refusal) {
  const key = JSON.stringify(start);
  const draft = draftOf(key);
  /** @type {T} */
  const typed = JSON.parse(draft ?? key);
  const body = html("div");
  const finish = html(
    "div",
    { class: "row finish" },
    html("button", { type: "submit", class: "primary" }, "Use this position"),
    draft !== undefined && button("Start again", startAgain),
  );
  const form = html("form", { class: "editor", novalidate: true, submit }, body, finish);
  const note = draft !== undefined && html("p", {}, "Your entries were kept.");
  const box = dialog("The position on your table", note, form);
  box.classList.add("wide");
  box.addEventListener("close", () => {
    setEditing();
    if (draftOf(key)) notify("Your entries are kept. Open the editor again to go on with them.");
  });
  body.append(...fields(typed, changed));

  function changed(redraw = true) {
    if (JSON.stringify(typed) !== (draftOf(key) ?? key)) keepDraft(key, JSON.stringify(typed));
    if (!redraw) return;
    const focused = document.activeElement?.getAttribute("data-key");
    body.replaceChildren(...fields(typed, changed));
    const again = focused && body.querySelector(`[data-key="${CSS.escape(focused)}"]`);
    if (again instanceof HTMLElement) again.focus({ preventScroll: true });
  }

  function startAgain() {
    if (!confirm("Drop your entries?")) return;
    keepDraft(key);
    box.remove();
    editTyped(game, start, done, fields, sent, plainly);
  }

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    try {
      await done((await call("ListActions", { position: { [game]: sent(typed) } })).position.text);
      keepDraft(key);
      box.close();
    } catch (error) {
      complain(form, finish, capitalised(plainly(messageOf(error), typed).replace(/^position\.\S+: /, "")));
    }
  }
}

/** @param {string} label @param {HTMLElement} control */
const field = (label, control) => html("div", { class: "field" }, html("label", {}, html("span", {}, label), control));

/** @param {string} label @param {number} value @param {(value: number) => void} set */
export function numberField(label, value, set) {
  const input = html("input", { type: "number", value, input: () => set(Number(input.value)) });
  return field(label, input);
}

/** @param {string} label @param {string[][]} choices Each a value and its words. @param {string} value
 * @param {(value: string) => void} set */
export function choiceField(label, choices, value, set) {
  const list = select(choices, value, { "data-key": label, change: () => set(list.value) });
  return field(label, list);
}
