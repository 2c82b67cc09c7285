export { genericBoard as shamashBoard } from "../generic.js";
