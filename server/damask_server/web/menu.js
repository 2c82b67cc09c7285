// The dialog behind More: files, links, the library and preferences.

import { button, complain, dialog, html, messageOf, select } from "./dom.js";
import { download, isLog, linkTo, readFile, sessionFrom } from "./files.js";
import { libraryList } from "./library.js";
import { split } from "./record.js";
import { askSeats, editPosition } from "./setup.js";
import { prefer, preferences } from "./store.js";

const NEEDS_TOKEN =
  "This server needs its token, which the link leaves out. Your friend must first open the link that the server printed.";
const ABOUT_LOGS = "Open the JSON log that you saved of a base game there, and see the mistakes of each player.";
const PACES = Object.entries({ 0: "At once", 700: "Step by step", 1800: "Slowly" });

/** @param {"tutor" | "obvious"} key @param {string} label */
function tick(key, label) {
  const box = html("input", {
    type: "checkbox",
    checked: preferences[key],
    change: () => prefer({ [key]: box.checked }),
  });
  return html("label", { class: "tick" }, box, label);
}

/** @param {Scene} scene @param {(session: Session) => void} open */
export function correct({ session, position }, open) {
  const variation = `Corrected after move ${split(session.text).moves.length}`;
  return editPosition({ position, seats: session.seats, game: session.game, variation }, open);
}

/** @param {Scene | undefined} scene @param {(session: Session, isForReview?: boolean) => void} open */
export function showMenu(scene, open) {
  const leaving = (/** @type {() => unknown} */ next) => () => {
    box.close();
    next();
  };
  const picker = html("input", { type: "file", hidden: true, "aria-label": "Game file", change: openFile });
  const files = html(
    "div",
    { class: "row" },
    button("Open a file", () => picker.click()),
    picker,
  );
  const link = html("input", { readonly: true, "aria-label": "Link", focus: () => link.select() });
  const sharing = html(
    "div",
    { class: "field", hidden: true },
    link,
    html("small", {}, "It holds only what you can see."),
    Boolean(preferences.token) && html("p", {}, NEEDS_TOKEN),
  );
  const pace = select(PACES, String(preferences.pace), { change: () => prefer({ pace: Number(pace.value) }) });
  if (scene) {
    files.prepend(button("Save as a file", () => download(scene.session)));
    files.append(
      button("Share a link", () => share(scene)),
      button(
        "Change seats",
        leaving(() => askSeats(scene.session, open)),
      ),
    );
  }
  const box = dialog(
    "More",
    files,
    sharing,
    html("h3", {}, "Board Game Arena"),
    html("p", { class: "quiet" }, ABOUT_LOGS),
    button("Review a Carcassonne log", () => picker.click()),
    html("h3", {}, "Preferences"),
    tick("tutor", "Tutor: warn me before a costly move"),
    tick("obvious", "Place pieces that have only one sensible place"),
    html("div", { class: "field" }, html("label", {}, html("span", {}, "Bots' turns"), pace)),
    html("h3", {}, "Your games"),
    libraryList(scene?.session, (session) => leaving(() => open(session))()),
  );

  /** @param {Scene} shared */
  async function share(shared) {
    link.value = await linkTo(shared);
    sharing.hidden = false;
    link.focus();
  }

  async function openFile() {
    const file = picker.files?.[0];
    try {
      const text = file && (await readFile(file));
      if (text !== undefined) open(await sessionFrom(text), isLog(text));
      box.close();
    } catch (error) {
      complain(box, files, `${file?.name} cannot be opened: ${messageOf(error)}`);
    }
    picker.value = "";
  }
}
