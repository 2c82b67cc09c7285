import { damaskBoard } from "./damask/board.js";
import { genericBoard } from "./generic.js";
import { gameOf } from "./record.js";

/** @param {{text: string}} game */
export const boardFor = ({ text }) => (gameOf(text) === "damask" ? damaskBoard : genericBoard);
