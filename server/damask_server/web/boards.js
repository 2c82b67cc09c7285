import { TEXT_ONLY } from "./api.js";
import { damaskBoard } from "./damask/board.js";
import { genericBoard } from "./generic.js";
import { gameOf } from "./record.js";

/** @param {{text: string}} game */
export const boardFor = ({ text }) => (gameOf(text) === "damask" ? damaskBoard : genericBoard);

/** Asks for the typed position only if the game's board reads it. @param {{text: string}} game */
export const formFor = (game) => (boardFor(game) === genericBoard ? TEXT_ONLY : { form: "POSITION_FORM_UNSPECIFIED" });
