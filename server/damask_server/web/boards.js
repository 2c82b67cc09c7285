import { TEXT_ONLY } from "./api.js";
import { asaraBoard } from "./asara/board.js";
import { carcassonneBoard } from "./carcassonne/board.js";
import { damaskBoard } from "./damask/board.js";
import { genericBoard } from "./generic.js";
import { gameOf } from "./record.js";
import { shamashBoard } from "./shamash/board.js";
import { silkBoard } from "./silk/board.js";

const BOARDS = new Map([
  ["asara", asaraBoard],
  ["carcassonne", carcassonneBoard],
  ["damask", damaskBoard],
  ["shamash", shamashBoard],
  ["silk", silkBoard],
]);

/** @param {{text: string}} game */
export const boardFor = ({ text }) => BOARDS.get(gameOf(text)) ?? genericBoard;

/** Asks for the typed position only if the game's board reads it. @param {{text: string}} game */
export const formFor = (game) => (boardFor(game) === genericBoard ? TEXT_ONLY : { form: "POSITION_FORM_UNSPECIFIED" });
