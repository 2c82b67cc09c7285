export { genericBoard as asaraBoard } from "../generic.js";
