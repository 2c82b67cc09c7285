export { genericBoard as carcassonneBoard } from "../generic.js";
