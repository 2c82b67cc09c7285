// Wires the page together. It has no rules of its own: all that it knows of a game comes from the HTTP API.

import { call } from "./api.js";
import { boardFor } from "./boards.js";
import { button, byId, dialog, html, messageOf, notify } from "./dom.js";
import { readLink } from "./files.js";
import { Preview } from "./frame/preview.js";
import { Game } from "./game.js";
import { Hints, mark } from "./hints.js";
import { correct, showMenu } from "./menu.js";
import { migrate } from "./migration.js";
import { gameOf } from "./record.js";
import { rematch } from "./rematch.js";
import { closeReview, guardReview, offerReplay, replay, review } from "./review.js";
import { askNewGame, newSession, resumeEditing } from "./setup.js";
import { keptGame, prefer } from "./store.js";
import { followTabs, tellTabs } from "./tabs.js";
import { ignoreDoubleTaps } from "./taps.js";
import { promptOf, showChoice, showControls, showMoves } from "./turn.js";
import { revealNextStep } from "./view.js";

/** @type {GameInfo[]} */
let games = [];
/** The seat whose hint was played, and stopped at a draw: it gets the rest of the advice unasked. */
let advised = 0;
/** Whether the game that is being opened is to be reviewed as soon as it is shown. */
let isReviewOwed = false;

const game = new Game({ show, point: (actions, legal) => game.scene && mark(game.scene, [actions], 0, legal) });
const hints = new Hints((actions) => {
  advised = game.scene?.awaiting.seat ?? 0;
  game.play(actions, true);
});
const currentInfo = () => games.find(({ name }) => name === gameOf(game.session?.text ?? ""));

/** @type {Preview | undefined} */
let preview;

/** @type {import("./frame/preview.js").Host} */
const host = {
  present,
  run: (job) => game.run(job),
  play: (moves) => {
    if (game.scene?.awaiting.seat) advised = 0;
    game.play(moves);
  },
  offer: (scene, actions, hands) =>
    showChoice(scene, actions, hands, () => showControls(scene, hands, () => game.uncover())),
};

/** @param {Session} session @param {boolean} [isForReview] */
function open(session, isForReview = false) {
  closeReview();
  isReviewOwed = isForReview;
  advised = 0;
  game.open(session);
}

/** Draws the board and the turn's panel, for the real scene or for a preview. @param {Scene} scene @param {Hands} hands */
function present(scene, hands) {
  const focused = document.activeElement;
  const board = boardFor(scene.session);
  hints.close();
  byId("board").replaceChildren(board.draw(scene, hands));
  if (scene.session.atTable && board.edit) {
    byId("board").append(button("Correct the position", () => correct(game.scene ?? scene, open), { id: "correct" }));
  }
  byId("prompt").textContent = promptOf(scene);
  showControls(scene, hands, () => game.uncover());
  showMoves(scene);
  byId("controls").append(...rematch(scene, currentInfo(), open));
  revealNextStep(scene);
  if (!focused || focused.isConnected) return;
  // A preview keeps the keyboard where it was.
  const key = (scene.tried || scene.picked !== undefined) && focused.getAttribute("data-key");
  const same = key && document.querySelector(`main button[data-key="${CSS.escape(key)}"]`);
  (same instanceof HTMLElement ? same : byId("prompt")).focus({ preventScroll: true });
}

/** @param {Scene} scene */
function show(scene) {
  const { session, awaiting } = scene;
  guardReview(scene);
  byId("title").textContent = currentInfo()?.title ?? "";
  preview = new Preview(scene, host);
  present(scene, preview);
  tellTabs(scene);
  byId("hint").toggleAttribute("disabled", !awaiting.seat || !scene.legal.length);
  byId("undo").toggleAttribute("disabled", !session.marks.length);
  byId("start-review").toggleAttribute("disabled", scene.covered);
  offerReplay(scene);
  if (isReviewOwed) review(scene, open);
  isReviewOwed = false;
  if (advised === awaiting.seat && scene.legal.length > 1) hints.open(scene);
  else if (!awaiting.draws) advised = 0;
}

function toggleHints() {
  if (!game.scene) return;
  if (!hints.isOpen) {
    preview?.reset();
    return hints.open(game.scene);
  }
  hints.close();
  mark(game.scene, [], 0, []);
}

function showHelp() {
  const general = [
    html("p", {}, currentInfo()?.summary),
    html("p", {}, "Pick a part of the picture, or an action from the list. Hint shows the best plans."),
  ];
  dialog("How to play", ...((game.session && boardFor(game.session).help?.()) ?? general));
}

/** Takes a token or a position from the address, and gives the position's game. */
async function followLink() {
  const fields = new URLSearchParams(location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
  const token = fields.get("token");
  if (token && /^[!-~]+$/.test(token)) prefer({ token });
  try {
    return fields.has("position") || fields.has("check") ? await readLink(fields) : undefined;
  } catch (error) {
    notify(`The link cannot be opened: ${messageOf(error)}`);
  }
}

async function start() {
  notify();
  migrate();
  const [linked, kept] = [await followLink(), game.session ?? keptGame()];
  ({ games } = await call("ListGames", {}));
  open(linked ?? kept ?? (await newSession((await call("NewGame", {})).position.text, false)));
  await resumeEditing(open);
}

/** @param {() => unknown} task */
const reporting = (task) => async () => {
  try {
    await task();
  } catch (error) {
    notify(messageOf(error));
  }
};

const commands = {
  new: () => askNewGame(games, false, game.session, open),
  table: () => askNewGame(games, true, game.session, open),
  help: showHelp,
  more: () => showMenu(game.scene, open),
  hint: toggleHints,
  undo: () => game.undo(),
  "start-replay": () => game.scene && replay(game.scene, open),
  "start-review": () => game.scene && review(game.scene, open),
};
for (const [id, command] of Object.entries(commands)) byId(id).addEventListener("click", reporting(command));
ignoreDoubleTaps(document.body);
new ResizeObserver(() => byId("moves").scrollTo(0, byId("moves").scrollHeight)).observe(byId("moves"));
addEventListener("hashchange", reporting(start));
followTabs(() => game.session, open, reporting(start));
reporting(start)();
