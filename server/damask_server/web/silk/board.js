export { genericBoard as silkBoard } from "../generic.js";
